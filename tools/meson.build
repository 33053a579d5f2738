subdir('shared')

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

history_job = files('history/database.c', 'history/job.c')
history_parts = declare_dependency(
	sources: [history_job, files('history/main.c')],
	dependencies: [history, protocol],
)

subdir('admin')
subdir('desk')
subdir('mqtt')
subdir('simonctl')
subdir('web')
subdir('wifi')
