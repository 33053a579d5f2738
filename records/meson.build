records_library = static_library(
	'records',
	files(
		'backup.c',
		'copies.c',
		'day-reader.c',
		'days.c',
		'fields.c',
		'records.c',
	),
	dependencies: [config, jansson],
)
records = declare_dependency(link_with: records_library, dependencies: [config, jansson])
