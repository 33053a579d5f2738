protocol_library = static_library(
	'protocol',
	files(
		'channel.c',
		'client.c',
		'message.c',
		'obstacles.c',
		'public.c',
		'request.c',
	),
	dependencies: [common, jansson],
)
protocol = declare_dependency(link_with: protocol_library, dependencies: [common, jansson])
