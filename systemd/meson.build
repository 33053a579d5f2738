lib_dir = get_option('prefix') / 'lib'

configure_file(
	input: 'simond.service.in',
	output: 'simond.service',
	configuration: {'bindir': get_option('prefix') / get_option('bindir')},
	install_dir: lib_dir / 'systemd/system',
)
install_data('sysusers.conf', rename: 'simon-cabinet.conf', install_dir: lib_dir / 'sysusers.d')
install_data('60-simon-cabinet.rules', install_dir: lib_dir / 'udev/rules.d')
