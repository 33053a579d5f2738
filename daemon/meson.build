daemon_dependencies = [board, config, protocol, records]

daemon_library = static_library(
	'daemon',
	files(
		'calendar.c',
		'control/commands.c',
		'control/recent.c',
		'control/server.c',
		'control/setup.c',
		'control/status.c',
		'control/top.c',
		'daemon.c',
		'dispatch.c',
		'faults.c',
		'loader.c',
		'loop.c',
		'safe.c',
		'setup/audition.c',
		'setup/compose.c',
		'setup/dialog.c',
		'setup/probe.c',
		'setup/setup.c',
		'storage/archive.c',
		'storage/database.c',
		'storage/folder.c',
		'storage/restore.c',
		'storage/saver.c',
		'storage/snapshot.c',
		'storage/storage.c',
	),
	dependencies: daemon_dependencies,
)
daemon = declare_dependency(link_with: daemon_library, dependencies: daemon_dependencies)
