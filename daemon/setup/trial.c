#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/board.h"
#include "common/clock.h"
#include "common/must.h"
#include "core/names.h"
#include "daemon/setup/audition.h"
#include "daemon/setup/dialog.h"
#include "daemon/setup/loan.h"
#include "daemon/setup/trial.h"

#define TICK MS(5)
#define SKIPPED (-1)

struct trial {
	struct setup *setup;
	struct board_settings *settings;
	struct poller poller;
	struct board *board;
	json_t *problems;
};

static const char *name_of(const struct pin *pin, char text[PIN_NAME_SIZE])
{
	return pin->wired ? pin_name(pin, text) : "no pin";
}

static int await_virtual_press(const struct trial *trial)
{
	struct pin pin;

	if (!interview_virtual_press(&pin))
		return SKIPPED;
	for (int button = 0; button < BUTTON_COUNT; button++) {
		if (pin_same(&trial->settings->button[button], &pin))
			return button;
	}
	return SKIPPED;
}

/* Returns the number of the next button that is pressed, or SKIPPED. */
static int await_press(struct trial *trial)
{
	struct event event;

	if (trial->setup->probe.is_virtual)
		return await_virtual_press(trial);
	while (!dialog_wait(TICK)) {
		usec_t now = clock_now();

		poller_dispatch(&trial->poller, false);
		while (board_next_event(trial->board, now, &event)) {
			if (event.type == EVENT_PRESS)
				return event.value;
		}
		board_tend(trial->board, now);
	}
	return SKIPPED;
}

static void show(struct trial *trial, int pad, const char *digits)
{
	struct frame frame;

	frame_clear(&frame, clock_now(), 2);
	frame_text(&frame, digits);
	if (pad != NO_PAD)
		frame_light(&frame, pad, trial->setup->config.rules.color[pad]);
	board_show(trial->board, &frame);
}

static void try_pad(struct trial *trial, int pad)
{
	const struct board_settings *settings = trial->settings;
	char button[PIN_NAME_SIZE], lamp[PIN_NAME_SIZE];
	bool has_lamp = settings->output[pad].wired || *settings->pixels.device;
	int pressed;

	show(trial, pad, "  ");
	if (trial->setup->probe.is_virtual)
		dialog_say("The lamp of the button on %s is lit.",
			   name_of(&settings->button[pad], button));
	if (has_lamp)
		dialog_prompt("none is lit, or nothing happens",
			      "Pad %d of %d: press the pad that is lit", pad + 1,
			      trial->setup->config.rules.pads);
	else
		dialog_prompt("nothing happens", "Press pad %d, which has no lamp", pad + 1);
	pressed = await_press(trial);
	if (pressed == pad)
		return;
	json_array_append_new(
		trial->problems,
		json_sprintf("Pad %d: %s%s. Check that its button is on %s, and its lamp on %s.",
			     pad + 1, pressed == SKIPPED ? "no press came" : "the press came from ",
			     pressed == SKIPPED ? "" : button_name(pressed),
			     name_of(&settings->button[pad], button),
			     name_of(&settings->output[pad], lamp)));
}

static bool is_fitted(const char *part)
{
	char question[128];

	snprintf(question, sizeof(question), "Does this cabinet have %s?", part);
	return dialog_confirm(question, true);
}

static void try_control(struct trial *trial, int button)
{
	struct pin *pin = &trial->settings->button[button];
	char text[PIN_NAME_SIZE + 32];
	int pressed;

	dialog_prompt("there is none, or nothing happens", "Press or close %s, which is on %s",
		      button_name(button), name_of(pin, text));
	/* A pad may still be pressed twice. */
	do
		pressed = await_press(trial);
	while (pressed != SKIPPED && pressed < MAX_PADS && !trial->setup->probe.is_virtual);
	if (pressed == button)
		return;
	snprintf(text, sizeof(text), "a button or switch for %s", button_name(button));
	if (pressed == SKIPPED && !is_fitted(text))
		*pin = (struct pin){ 0 };
	else
		json_array_append_new(trial->problems,
				      json_sprintf("No press came from %s. Check that it is on %s.",
						   button_name(button), name_of(pin, text)));
}

static void try_digits(struct trial *trial)
{
	struct display_settings *display = &trial->settings->display;

	show(trial, NO_PAD, "42");
	if (display->driver == DISPLAY_NONE || dialog_confirm("Do the digits show 42?", true))
		return;
	if (is_fitted("digits"))
		json_array_append_new(
			trial->problems,
			json_string(
				"The digits do not work. Check their wires against the picture."));
	else
		display->driver = DISPLAY_NONE;
}

static void try_sound(struct trial *trial)
{
	struct board_settings *settings = trial->settings;

	if (strcmp(settings->sound.device, SOUND_NONE) == 0 && !settings->buzzer.pin.wired)
		return;
	dialog_say("Listen: the cabinet plays four notes.");
	if ((trial->setup->probe.is_virtual || audition(&trial->setup->config)) &&
	    dialog_confirm("Did you hear four notes?", true))
		return;
	if (is_fitted("a speaker or a buzzer")) {
		json_array_append_new(
			trial->problems,
			json_string("There is no sound. Check the speaker's plug, its "
				    "power and its volume."));
		return;
	}
	strcpy(settings->sound.device, SOUND_NONE);
	settings->buzzer.pin = (struct pin){ 0 };
}

/* Returns the settings with only those pins that the trial may use. */
static struct board_settings lent_part(const struct setup *setup)
{
	struct board_settings settings = setup->config.board;

	FOR_EACH_BIT(output, FIRST_BITS(OUTPUT_COUNT) & ~LENT_LAMPS)
		settings.output[output] = (struct pin){ 0 };
	FOR_EACH_BIT(button, setup->kept | BIT(BUTTON(CONTROL_NOTCH)))
		settings.button[button] = (struct pin){ 0 };
	return settings;
}

json_t *trial_run(struct setup *setup, bool with_sound)
{
	struct trial trial = { setup, &setup->config.board, .problems = json_array() };
	struct board_settings settings = lent_part(setup);
	int wake_fd = must(eventfd(0, EFD_CLOEXEC), "eventfd");

	poller_init(&trial.poller);
	trial.board = board_create(&trial.poller, wake_fd);
	board_configure(trial.board, &settings,
			setup->probe.is_virtual ? 0 : BIT(DRIVER_LINES) | BIT(DRIVER_DISPLAY));
	for (int pad = 0; pad < setup->config.rules.pads; pad++)
		try_pad(&trial, pad);
	show(&trial, NO_PAD, "  ");
	for (int button = MAX_PADS; button < BUTTON_COUNT; button++) {
		if (settings.button[button].wired)
			try_control(&trial, button);
	}
	try_digits(&trial);
	if (board_close(trial.board, clock_now() + SECONDS(2)))
		close(wake_fd);
	poller_destroy(&trial.poller);
	if (with_sound && !dialog_stopped())
		try_sound(&trial);
	return trial.problems;
}
