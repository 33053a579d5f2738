desk_parts = declare_dependency(
	sources: files(
		'backup.c',
		'desk.c',
		'main.c',
		'report.c',
		'restore.c',
	),
	dependencies: shared,
)
