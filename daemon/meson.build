jansson = dependency('jansson')
daemon_dependencies = [board, jansson, dependency('inih'), dependency('libsystemd')]

daemon_library = static_library(
	'daemon',
	files(
		'answer.c',
		'config/advice.c',
		'config/assign.c',
		'config/buses.c',
		'config/claims.c',
		'config/config.c',
		'config/decode.c',
		'config/draft.c',
		'config/header.c',
		'config/key.c',
		'config/keys.c',
		'config/lines.c',
		'config/lists.c',
		'config/pins.c',
		'config/print.c',
		'config/resolve.c',
		'config/uses.c',
		'config/values.c',
		'config/wiring.c',
		'dispatch.c',
		'faults.c',
		'life.c',
		'log.c',
		'loop.c',
		'request.c',
		'review.c',
		'safe.c',
		'server.c',
		'source.c',
		'status.c',
		'storage/file.c',
		'storage/ledger.c',
		'storage/snapshot.c',
		'storage/storage.c',
	),
	dependencies: daemon_dependencies,
)
daemon = declare_dependency(link_with: daemon_library, dependencies: daemon_dependencies)

ctl_dependencies = [core, jansson, dependency('ncursesw')]
ctl_sources = files(
	'ctl/demo.c',
	'ctl/link.c',
	'ctl/main.c',
	'ctl/paint.c',
	'ctl/panel.c',
	'ctl/play.c',
	'ctl/screen.c',
	'ctl/words.c',
	'log.c',
	'request.c',
)
