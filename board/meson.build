gpiod = dependency('libgpiod', version: '>= 1.6')
board_dependencies = [core, gpiod, dependency('alsa'), dependency('threads'), cc.find_library('m')]

board_library = static_library(
	'board',
	gpiod.version().version_compare('>= 2') ? 'gpio-v2.c' : 'gpio-v1.c',
	files(
		'board.c',
		'buttons.c',
		'claim.c',
		'clock.c',
		'debounce.c',
		'device.c',
		'display/74hc595.c',
		'display/display.c',
		'display/ht16k33.c',
		'display/max7219.c',
		'display/segments.c',
		'display/tm1637.c',
		'mailbox.c',
		'pixels.c',
		'port.c',
		'sound/cards.c',
		'sound/pcm.c',
		'sound/sound.c',
		'sound/synth.c',
		'worker.c',
	),
	dependencies: board_dependencies,
)
board = declare_dependency(link_with: board_library, dependencies: board_dependencies)
