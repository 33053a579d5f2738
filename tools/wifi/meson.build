wifi_parts = declare_dependency(
	sources: files('join.c', 'main.c', 'profile.c', 'radio.c'),
	dependencies: shared,
)
