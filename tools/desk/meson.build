desk_parts = declare_dependency(
	sources: files('boot.c', 'firmware.c', 'main.c', 'report.c'),
	dependencies: client,
)
