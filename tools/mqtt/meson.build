mqtt_parts = declare_dependency(
	sources: files('bridge.c', 'main.c', 'payload.c'),
	dependencies: [shared, dependency('libmosquitto')],
)
