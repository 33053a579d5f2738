install_subdir('examples', install_dir: examples_dir, strip_directory: true)
install_data('../languages/en.txt', rename: 'simon-language-en.txt', install_dir: examples_dir)
install_data(
	'arcade.md',
	'card.md',
	'console.md',
	'escape-room.md',
	'first-cabinet.md',
	'games.md',
	'image.md',
	'money.md',
	'museum.md',
	'not-tested.md',
	'operating.md',
	'parts.md',
	'remote.md',
	'show.md',
	'socket.md',
	'staff-sheet.md',
	'troubleshooting.md',
	'wiring.md',
	'wiring.svg',
	install_dir: get_option('datadir') / 'doc' / meson.project_name(),
)

scdoc = find_program('scdoc', native: true, required: false)
pages = [
	'simon-admin.8',
	'simon-decode.1',
	'simon-desk.8',
	'simon-history.8',
	'simon-mqtt.8',
	'simon-web.8',
	'simon-wifi.8',
	'simon.ini.5',
	'simonctl.1',
	'simond.8',
]
foreach page : scdoc.found() ? pages : []
	custom_target(
		input: 'man' / page + '.scd',
		output: page,
		command: scdoc,
		feed: true,
		capture: true,
		install: true,
		install_dir: get_option('mandir') / 'man' + page.split('.')[-1],
	)
endforeach
