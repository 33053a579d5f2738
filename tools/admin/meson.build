admin_parts = declare_dependency(
	sources: files(
		'../wifi/profile.c',
		'clock.c',
		'config.c',
		'main.c',
		'policy.c',
		'sounds.c',
		'wifi.c',
		'write.c',
	),
	dependencies: client,
)
