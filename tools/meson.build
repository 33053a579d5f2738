client = declare_dependency(sources: files('client/client.c'), dependencies: daemon)

subdir('simonctl')
install_data('mqtt/simon-mqtt', install_dir: get_option('bindir'))
