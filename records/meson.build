records_library = static_library(
	'records',
	files(
		'backup.c',
		'collections.c',
		'copies.c',
		'days.c',
		'fields.c',
		'history-files.c',
		'ledger.c',
		'records.c',
		'restoring.c',
		'scoreboards.c',
		'stats.c',
		'sums.c',
		'undo-file.c',
	),
	dependencies: [config, jansson],
)
records = declare_dependency(link_with: records_library, dependencies: [config, jansson])

# The part that needs SQLite, which simond does not link.
history_library = static_library(
	'history',
	files('backup-writer.c', 'filing.c', 'history.c', 'reader.c'),
	dependencies: [records, sqlite],
)
history = declare_dependency(link_with: history_library, dependencies: [records, sqlite])
