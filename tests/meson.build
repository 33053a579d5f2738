if get_option('fuzz')
	foreach name, parts : {
		'backup': [],
		'beside': [],
		'config': [],
		'container': ['../tools/decode/container.c'],
		'days': [],
		'edit': [],
		'network': ['../tools/mqtt/payload.c', '../tools/web/access.c'],
		'records': [],
		'request': [],
		'wifi': ['../tools/wifi/profile.c'],
	}
		executable(
			f'fuzz-@name@',
			'fuzz' / name + '.c',
			parts,
			link_args: '-fsanitize=fuzzer',
			dependencies: [daemon, shared],
		)
	endforeach
endif

check = dependency('check', required: get_option('tests'))
if not check.found()
	subdir_done()
endif

suite = static_library('suite', 'suite.c', dependencies: [core, check])

# Each layer: what it links, its helper, and its suites.
core_suites = [
	'cabinet/acceptor',
	'cabinet/arming',
	'cabinet/books',
	'cabinet/credits',
	'cabinet/encore',
	'cabinet/ending',
	'cabinet/history',
	'cabinet/hours',
	'cabinet/jingles',
	'cabinet/loading',
	'cabinet/mapping',
	'cabinet/modes',
	'cabinet/outputs',
	'cabinet/presets',
	'cabinet/result',
	'cabinet/room',
	'cabinet/selftest',
	'cabinet/staff',
	'cabinet/stuck',
	'cabinet/tickets',
	'cabinet/win',
	'games/classic',
	'games/classic-options',
	'games/code',
	'games/common',
	'games/elimination',
	'games/extend',
	'games/grid',
	'games/practice',
	'games/puzzle',
	'games/settings',
	'games/span',
	'games/walk',
	'cheat',
	'random',
	'records',
	'scoreboards',
]
board_suites = ['debounce', 'device', 'encoders', 'key-names', 'lines', 'sampler', 'synth', 'wear']
layers = {'core': [core, ['core/rig.c'], core_suites]}
if not get_option('core_only')
	layers += {
		'setup': [board_without_gpio, ['board/fake-gpio.c', '../daemon/setup/probe.c'], ['probe']],
		'board': [board_without_gpio, ['board/fake-gpio.c'], board_suites],
		'tools/web': [shared, ['../tools/web/access.c'], ['access']],
		'tools/wifi': [shared, ['../tools/wifi/profile.c', '../tools/wifi/radio.c'], ['radio']],
		'config': [config, ['config/reader.c'], ['config', 'literal', 'parts', 'pins', 'presets', 'warnings']],
		'daemon': [[daemon, shared], ['config/reader.c', 'daemon/card.c', history_job], ['two-cabinets', 'year']],
	}
endif

# The package is built with link-time optimisation, which each suite would spend seconds on.
quick_link = '-ffat-lto-objects' in get_option('c_args') ? ['-fno-lto'] : []
foreach layer, parts : layers
	foreach name : parts[2]
		program = executable(
			f'@layer@-@name@'.replace('/', '-'),
			layer / name + '.c',
			parts[1],
			link_args: quick_link,
			link_with: suite,
			dependencies: [parts[0], check],
		)
		test(name.split('/')[-1], program, suite: ['check', layer], timeout: 300)
	endforeach
endforeach

python = find_program('python3', required: false)
if get_option('core_only') or meson.is_cross_build() or not python.found()
	subdir_done()
endif

preloads = []
foreach name, source : {'no-dns': 'tools/no-dns.c', 'wall-clock': 'daemon/wall-clock.c'}
	preloads += shared_module(name, source, override_options: ['b_sanitize=none'])
endforeach

# The real programs. Each name is a module, and the programs it needs beside Python.
foreach name, needs : {
	'config.test_config_forms': [],
	'daemon.test_hours': [],
	'daemon.test_history_job': [],
	'daemon.test_loading': ['strace'],
	'daemon.test_manual': [],
	'daemon.test_operator': [],
	'daemon.test_records': [],
	'daemon.test_restore_calls': ['strace'],
	'daemon.test_socket': ['strace'],
	'daemon.test_storage_calls': ['strace'],
	'released.test_released': [],
	'system.test_system': ['mosquitto_rr', 'strace'],
	'tools.test_books': [],
	'tools.test_callbacks': [],
	'tools.test_decode': [],
	'tools.test_desk': [],
	'tools.test_history': [],
	'tools.test_mqtt': ['mosquitto_sub'],
	'tools.test_mqtt_connection': ['mosquitto_sub', 'openssl'],
	'tools.test_presets': ['mosquitto'],
	'tools.test_public': [],
	'tools.test_reload': ['mosquitto_sub'],
	'tools.test_reports': [],
	'tools.test_restore': ['strace'],
	'tools.test_first_start': [],
	'tools.test_settings': [],
	'tools.test_settings_files': [],
	'tools.test_terminal': ['tmux'],
	'tools.test_show': [],
	'tools.test_top': [],
	'tools.test_undo': [],
	'tools.test_wifi': [],
	'tools.test_web': [],
}
	found = true
	foreach program : needs
		found = found and find_program(program, required: get_option('tests')).found()
	endforeach
	if found
		test(
			name.split('.test_')[1],
			python,
			args: ['-B', '-m', 'unittest', name],
			workdir: meson.current_source_dir(),
			env: {'SIMON_BIN': meson.project_build_root()},
			depends: [programs, preloads],
			suite: 'programs',
			# Those that trace or watch a terminal take longest, so they start first.
			priority: 'strace' in needs or 'tmux' in needs ? 1 : 0,
			timeout: 900,
		)
	endif
endforeach
