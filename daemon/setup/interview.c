#include <string.h>

#include "config/pins/uses.h"
#include "config/schema/kinds.h"
#include "core/names.h"
#include "daemon/setup/audition.h"
#include "daemon/setup/dialog.h"
#include "daemon/setup/interview.h"

#define MAX_LISTED_PINS (MAX_PADS + 2)

/* Repeats the question until the key's parser accepts the answer. */
static void ask_value(struct question question, const struct key *key, void *field)
{
	char why[WHY_SIZE];

	while (!key_parse(key, dialog_ask(question), field, why))
		dialog_say("  %s", why);
}

static void ask_setting(struct setup *setup, const char *text, const char *default_answer,
			void *field)
{
	FOR_EACH_KEY(key) {
		if (key_field(key, &setup->config, 0) == field)
			ask_value((struct question){ text, default_answer,
						     key->choice ? "choice" : "number", key->choice,
						     .most = (int)key->most },
				  key, field);
	}
}

static void ask_pins(const char *text, uint32_t gpios, struct pin *pins, int most)
{
	struct key key = { .name = "the list",
			   &kind_outputs,
			   .size = (size_t)most * sizeof(*pins),
			   .word = "none" };

	ask_value((struct question){ text, "none", "pins", .gpios = gpios, .most = most }, &key,
		  pins);
}

/* Returns the reason why the pin must not be driven, or NULL if it may be. */
static const char *why_not_drivable(const struct setup *setup, const struct pin *pin)
{
	if (!pin_on_header(pin))
		return "is not on the header; add it to the config afterwards";
	if (setup->probe.pressed & BIT(pin->line))
		return "has a button on it, so it is never driven";
	if (!(setup->probe.free & BIT(pin->line)))
		return "is in use, or you chose to leave it alone";
	FOR_EACH_PIN(use, &setup->config) {
		if (pin_on_header(use.pin) && use.pin->line == pin->line)
			return "already has another job";
	}
	return NULL;
}

/* Asks for a list of pins, until every pin in the answer may be driven. */
static void ask_outputs(struct setup *setup, const char *question, struct pin *pins, int most)
{
	struct pin named[MAX_LISTED_PINS];
	const char *reason;
	uint32_t drivable = 0;

	FOR_EACH_BIT(gpio, setup->probe.free) {
		if (!why_not_drivable(setup, &(struct pin){ .wired = true, .line = gpio }))
			drivable |= BIT(gpio);
	}
	do {
		reason = NULL;
		ask_pins(question, drivable, named, most);
		for (int i = 0; i < most && named[i].wired && !reason; i++) {
			if ((reason = why_not_drivable(setup, &named[i])))
				dialog_say("  %s %s.",
					   pin_name(&named[i], (char[PIN_NAME_SIZE]){ 0 }), reason);
		}
	} while (reason);
	memcpy(pins, named, (size_t)most * sizeof(*pins));
}

/* Returns the number of the button that is on the pin, or BUTTON_COUNT if there is none. */
static int button_on(const struct setup *setup, const struct pin *pin)
{
	int button = 0;

	while (button < BUTTON_COUNT && !pin_same(&setup->config.board.button[button], pin))
		button++;
	return button;
}

bool interview_virtual_press(struct pin *pin)
{
	struct key key = { .name = "the pin", &kind_input, .size = sizeof(*pin) };

	return key_parse(&key, dialog_read(), pin, (char[WHY_SIZE]){ 0 }) && pin_on_header(pin) &&
	       pin->line < HEADER_GPIOS;
}

/* Waits for a press. Returns the button's number, BUTTON_COUNT if it is new, or -1 for Enter. */
static int await_button(struct setup *setup, struct pin *pin)
{
	int input = 0;

	if (!(setup->probe.is_virtual ? interview_virtual_press(pin)
				      : probe_await_press(&setup->probe, pin)))
		return -1;
	if (!pin->input) {
		setup->probe.pressed |= BIT(pin->line);
	} else {
		while (input < MAX_INPUTS - 1 && setup->node_of[input] &&
		       setup->node_of[input] != pin->input)
			input++;
		setup->node_of[input] = pin->input;
		strcpy(setup->config.board.input[input],
		       setup->probe.node[pin->input - 1].spelling);
		pin->input = input + 1;
	}
	return button_on(setup, pin);
}

static void find_button(struct setup *setup, int button)
{
	struct pin pin;
	int known;

	while (!dialog_stopped() && !(setup->kept & BIT(button))) {
		dialog_prompt(button < MAX_PADS ? NULL : "there is none",
			      "Hold down the button of %s", button_name(button));
		known = await_button(setup, &pin);
		if (known == BUTTON_COUNT) {
			setup->config.board.button[button] = pin;
			dialog_say("  It is on %s%s%s.", pin_name(&pin, (char[PIN_NAME_SIZE]){ 0 }),
				   pin.pull == PULL_DOWN ? ", wired to 3.3 V" : "",
				   pin_normally_closed(&pin) ? ", and is normally closed" : "");
		} else if (known >= 0) {
			dialog_say("  That one is %s.", button_name(known));
		}
		if (known == BUTTON_COUNT || (known < 0 && button >= MAX_PADS))
			return;
	}
}

/* Takes the controls from Replay on from the old config, unless another button now has the pin. */
static void keep_other_controls(struct setup *setup)
{
	for (int button = BUTTON(CONTROL_REPLAY); button < BUTTON(CONTROL_NOTCH); button++) {
		const struct pin *pin = &setup->old.board.button[button];

		if (button_on(setup, pin) == BUTTON_COUNT)
			setup->config.board.button[button] = *pin;
	}
}

/* Finds the pads and controls. It skips the notch input, which only the ticket motor can move. */
static void find_buttons(struct setup *setup)
{
	for (int pad = 0; pad < setup->config.rules.pads; pad++)
		find_button(setup, pad);
	for (enum control control = 0; control < CONTROL_REPLAY; control++)
		find_button(setup, BUTTON(control));
	if (!dialog_confirm("Are there other controls to find, such as Reset or a coin input?",
			    false)) {
		keep_other_controls(setup);
		return;
	}
	for (enum control control = CONTROL_REPLAY; control < CONTROL_NOTCH; control++)
		find_button(setup, BUTTON(control));
}

/* Returns the config's field for the button's lamp, or NULL if it has a lamp or can have none. */
static struct pin *unassigned_lamp(struct setup *setup, int button)
{
	struct pin *outputs = setup->config.board.output, *lamp = NULL;

	if (button < MAX_PADS)
		lamp = &outputs[button];
	else if (button == BUTTON(CONTROL_START) || button == BUTTON(CONTROL_STRICT))
		lamp = &outputs[button == BUTTON(CONTROL_START) ? OUTPUT_START : OUTPUT_STRICT];
	return lamp && !lamp->wired ? lamp : NULL;
}

/* Drives the pin, and assigns it to the button that lights. Returns false if no button lights. */
static bool assign_lamp(struct setup *setup, const struct pin *pin)
{
	int button;

	if (dialog_stopped() || !probe_drive(&setup->probe, pin->line, !pin->active_low))
		return false;
	for (;;) {
		dialog_prompt("no lamp is on", "GPIO%d is %s. Hold down the button that has lit",
			      pin->line, pin->active_low ? "low" : "high");
		button = await_button(setup, &(struct pin){ 0 });
		if (button < 0 || unassigned_lamp(setup, button))
			break;
		dialog_say("  That button was not set up, has a lamp already, or cannot have one.");
	}
	if (button >= 0)
		*unassigned_lamp(setup, button) = *pin;
	return button >= 0;
}

static void find_lamps(struct setup *setup)
{
	struct pin pins[MAX_LISTED_PINS];

	ask_outputs(setup, "Which pins drive lamps, in any order?", pins, MAX_LISTED_PINS);
	for (int i = 0; i < MAX_LISTED_PINS && pins[i].wired; i++)
		probe_release(&setup->probe, pins[i].line);
	for (struct pin *pin = pins; pin < pins + MAX_LISTED_PINS && pin->wired; pin++) {
		bool placed = why_not_drivable(setup, pin) || assign_lamp(setup, pin);

		if (!placed) {
			pin->active_low = !pin->active_low;
			placed = assign_lamp(setup, pin);
		}
		/* Keep driving the lamp off: an active-low lamp might glow with only a pull. */
		if (placed)
			probe_drive(&setup->probe, pin->line, pin->active_low);
		else
			probe_release(&setup->probe, pin->line);
	}
}

static void try_sound(struct setup *setup)
{
	struct board_settings *board = &setup->config.board;
	bool is_new = config_is_default(&setup->old), heard;

	if (strcmp(board->sound.device, SOUND_NONE) == 0)
		*board->sound.device = '\0';
	/* The mixer of a new sound card is turned down. */
	if (is_new)
		board->sound.mixer = 90;
	do {
		board->buzzer.pin.wired = false;
		ask_outputs(setup, "Which pin has a buzzer, if there is one and no sound card?",
			    &board->buzzer.pin, 1);
		if (board->buzzer.pin.wired) {
			ask_setting(setup, "Is it passive, or active with a pitch of its own?",
				    "passive", &board->buzzer.type);
			probe_release(&setup->probe, board->buzzer.pin.line);
		}
		heard = !dialog_stopped() &&
			(setup->probe.is_virtual || audition(&setup->config)) &&
			dialog_confirm("Did you hear four notes?", true);
		if (board->buzzer.pin.wired)
			probe_release(&setup->probe, board->buzzer.pin.line);
	} while (!heard && dialog_confirm("Try again?", false));
	if (is_new && (!heard || board->buzzer.pin.wired))
		board->sound.mixer = 0;
	if (!heard)
		memset(&board->buzzer.pin, 0, sizeof(board->buzzer.pin));
	if (!heard && !*board->sound.device)
		strcpy(board->sound.device, SOUND_NONE);
}

/* The set-up knows one kind of display, and leaves any other as it is. */
static bool asks_for_display(const struct setup *setup)
{
	int driver = setup->old.board.display.driver;

	return driver == DISPLAY_NONE || driver == DISPLAY_TM1637;
}

static void ask_display(struct setup *setup)
{
	struct display_settings *display = &setup->config.board.display;

	ask_outputs(setup, "If there is a TM1637 display, which pins are its CLK and DIO?",
		    &display->pin[DISPLAY_CLOCK], 2);
	display->driver = display->pin[DISPLAY_DATA].wired ? DISPLAY_TM1637 : DISPLAY_NONE;
}

/* Begins with the old config, less the pins that the set-up asks for. */
static void forget_wiring(struct setup *setup)
{
	struct board_settings *board = &setup->config.board;

	setup->config = setup->old;
	FOR_EACH_BIT(button, FIRST_BITS(BUTTON(CONTROL_NOTCH)) & ~setup->kept)
		board->button[button] = (struct pin){ 0 };
	memset(board->output, 0, MAX_PADS * sizeof(struct pin));
	board->output[OUTPUT_START] = board->output[OUTPUT_STRICT] = (struct pin){ 0 };
	board->buzzer.pin = (struct pin){ 0 };
	if (asks_for_display(setup))
		memset(board->display.pin, 0, sizeof(board->display.pin));
	/* An encoder keeps its number, which the controls that are not asked for may use. */
	for (int input = 0; input < MAX_INPUTS; input++) {
		for (int i = 0; i < setup->probe.node_count; i++) {
			if (strcmp(board->input[input], setup->probe.node[i].spelling) == 0)
				setup->node_of[input] = i + 1;
		}
	}
}

static void begin_listening(struct setup *setup)
{
	struct pin excluded[MAX_LISTED_PINS] = { 0 };
	uint32_t gpios = 0;

	if (!setup->probe.finder.path[0] && !setup->probe.is_virtual) {
		dialog_say("Only buttons on USB encoders can be found: %s.",
			   setup->probe.finder.cause);
		return;
	}
	FOR_EACH_BIT(gpio, FIRST_BITS(HEADER_GPIOS) & ~setup->probe.free & ~FIRST_BITS(2))
		dialog_say("GPIO%d is in use, and is left alone.", gpio);
	FOR_EACH_PIN(use, &setup->config) {
		if (pin_on_header(use.pin)) {
			dialog_say("GPIO%d is %s, and is left alone.", use.pin->line,
				   use.pin->role);
			gpios |= BIT(use.pin->line);
		}
	}
	dialog_say("To find buttons, free pins are pulled up and down, which may switch a relay.");
	ask_pins("Which pins must the set-up leave alone?", setup->probe.free & ~gpios, excluded,
		 MAX_LISTED_PINS);
	for (int i = 0; i < MAX_LISTED_PINS; i++)
		gpios |= pin_on_header(&excluded[i]) ? BIT(excluded[i].line) : 0;
	if (!dialog_stopped())
		probe_listen(&setup->probe, gpios);
}

void interview_run(struct setup *setup)
{
	char pads[12];

	forget_wiring(setup);
	snprintf(pads, sizeof(pads), "%d", setup->old.rules.pads);
	begin_listening(setup);
	ask_setting(setup, "How many pads are there?", pads, &setup->config.rules.pads);
	find_buttons(setup);
	find_lamps(setup);
	try_sound(setup);
	if (asks_for_display(setup))
		ask_display(setup);
}
