core_library = static_library(
	'core',
	files(
		'cabinet.c',
		'classic.c',
		'cues.c',
		'echo.c',
		'flash.c',
		'frame.c',
		'game.c',
		'grid.c',
		'mapping.c',
		'mode.c',
		'names.c',
		'play.c',
		'practice.c',
		'random.c',
		'series.c',
		'show.c',
	),
	include_directories: root,
)
core = declare_dependency(link_with: core_library, include_directories: root)
