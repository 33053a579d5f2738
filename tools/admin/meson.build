admin_parts = declare_dependency(
	sources: files(
		'../../board/sound/cards.c',
		'../wifi/profile.c',
		'clock.c',
		'config.c',
		'firmware.c',
		'languages.c',
		'main.c',
		'policy.c',
		'sounds.c',
		'wifi.c',
		'write.c',
	),
	dependencies: [shared, dependency('alsa')],
)
