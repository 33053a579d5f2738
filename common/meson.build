common_library = static_library(
	'common',
	files(
		'clip.c',
		'clock.c',
		'file.c',
		'log.c',
		'program.c',
		'signals.c',
		'sparse.c',
		'systemd.c',
		'text.c',
	),
	dependencies: core,
)
common = declare_dependency(link_with: common_library, dependencies: core)
