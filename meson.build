project(
	'simon-cabinet',
	'c',
	version: '1.3.0',
	license: 'MIT',
	meson_version: '>= 1.0',
	default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
examples_dir = get_option('prefix') / get_option('datadir') / meson.project_name() / 'examples'

add_project_arguments(
	'-D_GNU_SOURCE',
	'-D_FILE_OFFSET_BITS=64',
	'-DVERSION="@0@"'.format(meson.project_version()),
	'-DEXAMPLES_DIR="@0@"'.format(examples_dir),
	# Each game lays structs of its own over room that the cabinet keeps for it.
	'-fno-strict-aliasing',
	cc.get_supported_arguments(
		'-Wformat=2',
		'-Wmissing-prototypes',
		'-Wshadow',
		'-Wstrict-prototypes',
		'-Wundef',
		'-Wvla',
		# Tables leave out what is zero, and callbacks ignore what they do not need.
		'-Wno-missing-field-initializers',
		'-Wno-unused-parameter',
	),
	language: 'c',
)

root = include_directories('.')
subdir('core')

if not get_option('core_only')
	jansson = dependency('jansson')
	sqlite = dependency('sqlite3', version: '>= 3.37')
	embed = find_program('scripts/embed')
	subdir('common')
	subdir('board')
	subdir('config')
	subdir('records')
	subdir('protocol')
	subdir('daemon')
	subdir('tools')
	# Here, so that they lie side by side in the build folder, as they do when installed.
	programs = [executable('simond', 'daemon/main.c', dependencies: daemon, install: true)]
	foreach name, parts : {
		'simonctl': simonctl_parts,
		'simon-admin': admin_parts,
		'simon-decode': decode_parts,
		'simon-desk': desk_parts,
		'simon-history': history_parts,
		'simon-mqtt': mqtt_parts,
		'simon-web': web_parts,
		'simon-wifi': wifi_parts,
	}
		programs += executable(name, dependencies: parts, install: true)
	endforeach
	subdir('systemd')
	subdir('docs')
	summary('libgpiod', gpiod.version())
endif

subdir('tests')
summary({'core only': get_option('core_only'), 'tests': check.found()}, bool_yn: true)
