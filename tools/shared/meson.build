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
	dependencies: [config, protocol, records],
)
shared = declare_dependency(link_with: shared_library, dependencies: [config, protocol, records])
