client_library = static_library(
	'client',
	files(
		'client/boot.c',
		'client/client.c',
		'client/days.c',
		'client/link.c',
		'client/periods.c',
		'client/public.c',
		'client/service.c',
		'client/table.c',
	),
	dependencies: daemon,
)
client = declare_dependency(link_with: client_library, dependencies: daemon)

decode_parts = declare_dependency(
	sources: files('decode/codecs.c', 'decode/container.c', 'decode/main.c', 'decode/sound.c'),
	dependencies: [
		common,
		dependency('libmpg123'),
		dependency('sndfile'),
		dependency('speexdsp'),
		cc.find_library('m'),
	],
)

subdir('admin')
subdir('desk')
subdir('mqtt')
subdir('simonctl')
subdir('web')
subdir('wifi')
