/* A buzzer on a header pin. A real-time thread makes the square wave, so no overlay is needed. */
#include <string.h>

#include "board/driver.h"
#include "board/gpio/line.h"
#include "board/runtime/worker.h"
#include "board/sound/voice.h"

/* A note above this is played in a lower octave: each cycle costs two wake-ups. */
#define MAX_PITCH 5000
/* The gap that lets the ear tell apart two notes of one pitch. */
#define NOTE_GAP MS(20)

struct buzzer_plan {
	char header[CHIP_NAME_SIZE];
	struct buzzer_settings buzzer;
	int priority;
};

struct buzzer {
	struct line line;
	bool active;
	struct sound sound; /* its pitch is 0 during silence */
	usec_t note_start;
};

static int report_line_failure(struct device *device)
{
	lines_explain(&((struct buzzer *)device->state)->line, 1, device->health.text,
		      HEALTH_TEXT_SIZE);
	return -1;
}

static int buzzer_open(struct device *device)
{
	const struct buzzer_plan *plan = device->settings;
	struct buzzer *buzzer = device->state;

	buzzer->line.pin = &plan->buzzer.pin;
	if (!line_request(&buzzer->line, &(struct chip_finder){ plan->header }, GPIO_OUTPUT, false))
		return report_line_failure(device);
	thread_set_priority(plan->priority);
	device->health.unchecked = true;
	device_describe(device, "GPIO%d", plan->buzzer.pin.line);
	return 0;
}

static void set_note(struct buzzer *buzzer, const struct voice *voice, usec_t now)
{
	struct sound wanted = voice->volume ? voice->sound : (struct sound){ 0 };

	if (wanted.pitch == buzzer->sound.pitch && wanted.serial == buzzer->sound.serial)
		return;
	buzzer->note_start = wanted.pitch == buzzer->sound.pitch ? now + NOTE_GAP : now;
	buzzer->sound = wanted;
}

/*
 * Returns the square wave's level at `now`, and stores the time of its next edge. Both are computed
 * from the start of the note, so late wake-ups do not lower the pitch.
 */
static bool wave_level(const struct buzzer *buzzer, int octave, usec_t now, usec_t *next)
{
	int64_t pitch = buzzer->sound.pitch << octave, half_cycles;

	while (pitch > MAX_PITCH)
		pitch /= 2;
	half_cycles = (now - buzzer->note_start) * 2 * pitch / SECONDS(1);
	*next = buzzer->note_start + (SECONDS(half_cycles + 1) + 2 * pitch - 1) / (2 * pitch);
	return half_cycles % 2 == 0;
}

static int buzzer_serve(struct device *device, usec_t now)
{
	const struct buzzer_settings *settings = &((struct buzzer_plan *)device->settings)->buzzer;
	struct buzzer *buzzer = device->state;
	bool was_active = buzzer->active;

	set_note(buzzer, device->value, now);
	buzzer->active = buzzer->sound.pitch && now >= buzzer->note_start;
	device->due = now < buzzer->note_start ? buzzer->note_start : device_next_check(now);
	if (buzzer->active && settings->type == BUZZER_PASSIVE)
		buzzer->active = wave_level(buzzer, settings->octave, now, &device->due);
	if (buzzer->active != was_active)
		line_set(&buzzer->line, buzzer->active);
	else
		line_get(&buzzer->line);
	return buzzer->line.handle ? 0 : report_line_failure(device);
}

static void buzzer_close(struct device *device)
{
	struct buzzer *buzzer = device->state;

	line_set(&buzzer->line, false);
	line_release(&buzzer->line);
	thread_set_priority(0);
}

static bool plan(const struct board_settings *board, struct plan *plan)
{
	struct buzzer_plan *own = plan->settings;

	memcpy(own->header, board->header, sizeof(own->header));
	memcpy(&own->buzzer, &board->buzzer, sizeof(own->buzzer));
	own->priority = board->sound.priority;
	return board->buzzer.pin.wired;
}

const struct driver buzzer_driver = {
	.device = {
		.name = "buzzer",
		.settings_size = sizeof(struct buzzer_plan),
		.value_size = sizeof(struct voice),
		.state_size = sizeof(struct buzzer),
		.open = buzzer_open,
		.serve = buzzer_serve,
		.close = buzzer_close,
		.if_hung = "the buzzer's pin has stopped answering; switch the cabinet off and on",
	},
	.kind = DRIVER_SOUND_PIN,
	.plan = plan,
	.render = voice_render,
};
