gpiod = dependency('libgpiod', version: '>= 1.6')
# The other programs link only this part, which describes the wiring and touches no device.
settings_library = static_library(
	'settings',
	files(
		'settings/header.c',
		'settings/key-names.c',
		'settings/pin.c',
		'settings/settings.c',
		'settings/voices.c',
	),
	custom_target(
		output: 'key-names.inc',
		command: [find_program('settings/list-key-names'), cc.cmd_array()],
		capture: true,
	),
	dependencies: common,
)
board_settings = declare_dependency(link_with: settings_library, dependencies: common)

board_dependencies = [
	board_settings,
	dependency('alsa'),
	dependency('libevdev'),
	dependency('threads'),
	cc.find_library('m'),
]

board_library = static_library(
	'board',
	files(
		'bank.c',
		'board.c',
		'display/74hc595.c',
		'display/display.c',
		'display/ht16k33.c',
		'display/max7219.c',
		'display/segments.c',
		'display/tm1637.c',
		'display/wires.c',
		'gpio/chip.c',
		'gpio/line.c',
		'input/debounce.c',
		'input/encoders.c',
		'input/evdev.c',
		'input/gpio.c',
		'input/queue.c',
		'input/wear.c',
		'output/lines.c',
		'output/pixels.c',
		'runtime/device.c',
		'runtime/mailbox.c',
		'runtime/poller.c',
		'runtime/worker.c',
		'sound/alsa.c',
		'sound/buzzer.c',
		'sound/cards.c',
		'sound/files.c',
		'sound/handover.c',
		'sound/mixer.c',
		'sound/pcm.c',
		'sound/sampler.c',
		'sound/synth.c',
	),
	dependencies: board_dependencies,
)
# A library of its own, so that the tests can link a fake in its place.
gpio_library = static_library(
	'gpio',
	gpiod.version().version_compare('>= 2') ? 'gpio/libgpiod2.c' : 'gpio/libgpiod1.c',
	dependencies: [core, gpiod],
)
board_without_gpio = declare_dependency(link_with: board_library, dependencies: board_dependencies)
board = declare_dependency(link_with: gpio_library, dependencies: [board_without_gpio, gpiod])
