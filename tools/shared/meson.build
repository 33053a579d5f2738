shared_library = static_library(
	'shared',
	files(
		'boot.c',
		'days.c',
		'firmware.c',
		'holdings.c',
		'notes.c',
		'periods.c',
		'process.c',
		'table.c',
	),
	dependencies: [config, history, protocol],
)
shared = declare_dependency(link_with: shared_library, dependencies: [config, history, protocol])
