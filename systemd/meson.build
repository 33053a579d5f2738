lib_dir = get_option('prefix') / 'lib'

foreach unit : ['simond.service', 'simon-desk.service', 'simon-mqtt.service']
	configure_file(
		input: unit + '.in',
		output: unit,
		configuration: {'bindir': get_option('prefix') / get_option('bindir')},
		install_dir: lib_dir / 'systemd/system',
	)
endforeach
install_data('sysusers.conf', rename: 'simon-cabinet.conf', install_dir: lib_dir / 'sysusers.d')
install_data('60-simon-cabinet.rules', install_dir: lib_dir / 'udev/rules.d')
install_data('simon-desk.timer', install_dir: lib_dir / 'systemd/system')
