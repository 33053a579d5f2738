jansson = dependency('jansson')
daemon_dependencies = [board, jansson, dependency('inih'), dependency('libsystemd')]

daemon_library = static_library(
	'daemon',
	files(
		'control/commands.c',
		'config/warnings.c',
		'config/schema/assign.c',
		'config/pins/buses.c',
		'config/pins/allocate.c',
		'config/config.c',
		'config/syntax/decode.c',
		'config/diagnostics.c',
		'../board/gpio/header.c',
		'config/schema/key.c',
		'config/schema/keys.c',
		'config/syntax/lines.c',
		'config/schema/lists.c',
		'config/schema/pins.c',
		'config/schema/print.c',
		'config/schema/resolve.c',
		'config/pins/uses.c',
		'config/schema/values.c',
		'config/pins/wiring.c',
		'dispatch.c',
		'faults.c',
		'daemon.c',
		'log.c',
		'loop.c',
		'control/request.c',
		'review.c',
		'safe.c',
		'control/server.c',
		'config/loader.c',
		'control/status.c',
		'storage/file.c',
		'storage/records.c',
		'storage/snapshot.c',
		'storage/storage.c',
	),
	dependencies: daemon_dependencies,
)
daemon = declare_dependency(link_with: daemon_library, dependencies: daemon_dependencies)

ctl_dependencies = [core, jansson, dependency('ncursesw')]
ctl_sources = files(
	'../tools/simonctl/demo.c',
	'../tools/client/client.c',
	'../tools/simonctl/main.c',
	'../tools/simonctl/paint.c',
	'../tools/simonctl/panel.c',
	'../tools/simonctl/play.c',
	'../tools/simonctl/screen.c',
	'../tools/simonctl/print.c',
	'log.c',
	'control/request.c',
)
