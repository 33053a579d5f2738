wifi_parts = declare_dependency(
	sources: files('host.c', 'join.c', 'main.c', 'profile.c', 'radio.c'),
	dependencies: shared,
)
