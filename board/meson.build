gpiod = dependency('libgpiod', version: '>= 1.6')
board_dependencies = [core, gpiod, dependency('alsa'), dependency('threads'), cc.find_library('m')]

board_library = static_library(
	'board',
	gpiod.version().version_compare('>= 2') ? 'gpio/libgpiod2.c' : 'gpio/libgpiod1.c',
	files(
		'board.c',
		'input/queue.c',
		'gpio/request.c',
		'runtime/clock.c',
		'input/debounce.c',
		'runtime/device.c',
		'display/74hc595.c',
		'display/display.c',
		'display/ht16k33.c',
		'display/max7219.c',
		'display/segments.c',
		'display/tm1637.c',
		'runtime/mailbox.c',
		'output/pixels.c',
		'bank.c',
		'sound/cards.c',
		'sound/pcm.c',
		'sound/alsa.c',
		'sound/synth.c',
		'runtime/worker.c',
	),
	dependencies: board_dependencies,
)
board = declare_dependency(link_with: board_library, dependencies: board_dependencies)
