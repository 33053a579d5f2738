mqtt_parts = declare_dependency(
	sources: files('bridge.c', 'connect.c', 'main.c', 'options.c', 'payload.c'),
	dependencies: [client, dependency('libcurl'), dependency('libmosquitto')],
)
