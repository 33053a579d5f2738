embed = find_program('embed')
page = []
foreach name : ['index.html', 'console.css', 'console.js']
	page += custom_target(
		input: 'page' / name,
		output: name + '.c',
		command: [embed, 'page_' + name.underscorify()],
		feed: true,
		capture: true,
	)
endforeach

web_parts = declare_dependency(
	sources: [
		files('access.c', 'callbacks.c', 'console.c', 'download.c', 'http.c', 'main.c', 'route.c', 'streams.c'),
		page,
	],
	dependencies: [client, dependency('libcurl', version: '>= 7.87'), dependency('libmicrohttpd')],
)
