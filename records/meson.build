records_library = static_library(
	'records',
	files(
		'backup.c',
		'collections.c',
		'copies.c',
		'days.c',
		'fields.c',
		'filing.c',
		'history.c',
		'ledger.c',
		'reader.c',
		'records.c',
		'restoring.c',
		'scoreboards.c',
		'stats.c',
		'sums.c',
	),
	dependencies: [config, jansson, sqlite],
)
records = declare_dependency(link_with: records_library, dependencies: [config, jansson, sqlite])
