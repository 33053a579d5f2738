page = custom_target(
	input: files(
		'page/console.css',
		'page/console.js',
		'page/index.html',
	),
	output: 'page-files.c',
	command: [find_program('embed'), '@INPUT@'],
	capture: true,
)

web_parts = declare_dependency(
	sources: [
		files(
			'access.c',
			'answer.c',
			'callbacks.c',
			'console.c',
			'download.c',
			'http.c',
			'main.c',
			'report.c',
			'routes.c',
			'streams.c',
		),
		page,
	],
	dependencies: [client, dependency('libcurl', version: '>= 7.87'), dependency('libmicrohttpd')],
)
