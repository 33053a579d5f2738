lib_dir = get_option('prefix') / 'lib'
words = {
	'bindir': get_option('prefix') / get_option('bindir'),
	'sandbox': import('fs').read('network-sandbox.conf'),
}

foreach unit : ['simond.service', 'simon-admin@.service', 'simon-mqtt.service', 'simon-web.service']
	configure_file(
		input: unit + '.in',
		output: unit,
		configuration: words,
		install_dir: lib_dir / 'systemd/system',
	)
endforeach
foreach unit, own_words : {
	'simon-desk.service': {'what': 'reports', 'options': ''},
	'simon-desk-status.service': {'what': 'status file', 'options': ' --status-only'},
}
	configure_file(
		input: 'simon-desk.service.in',
		output: unit,
		configuration: words + own_words,
		install_dir: lib_dir / 'systemd/system',
	)
endforeach
foreach program : ['simon-mqtt', 'simon-web']
	configure_file(
		input: 'config-read.path.in',
		output: program + '.path',
		configuration: {'program': program},
		install_dir: lib_dir / 'systemd/system',
	)
endforeach
install_data('sysusers.conf', rename: 'simon-cabinet.conf', install_dir: lib_dir / 'sysusers.d')
install_data('60-simon-cabinet.rules', install_dir: lib_dir / 'udev/rules.d')
install_data('simon-admin.socket', 'simon-desk.timer', install_dir: lib_dir / 'systemd/system')
