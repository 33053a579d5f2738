client_library = static_library(
	'client',
	files('client/backup.c', 'client/client.c', 'client/days.c'),
	dependencies: daemon,
)
client = declare_dependency(link_with: client_library, dependencies: daemon)

subdir('desk')
subdir('simonctl')
install_data('mqtt/simon-mqtt', install_dir: get_option('bindir'))
