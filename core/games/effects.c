#include "core/games/effects.h"
#include "core/games/flow.h"

/* In hertz. It is low enough to sound like an error; a small speaker plays only its overtones. */
#define BUZZ_PITCH 140
/* Two flashes tell a mistake from the one flash of a cheer. */
#define MISTAKE_FLASH MS(250)

void effect_pad(const struct game *game, int pad, struct frame *frame)
{
	frame_light(frame, pad, game->rules->color[pad]);
	frame_sound_pad(frame, pad, game->rules->pitch[pad]);
}

uint32_t effect_feedback(const struct game *game, struct frame *frame)
{
	const struct feedback *feedback = &game->feedback;
	uint32_t showing = 0;

	/* After the round, every pad goes dark when the last note ends. */
	if (game->phase != PHASE_RESPONSE && !frame_before(frame, game->since))
		return 0;
	FOR_EACH_BIT(pad, feedback->pads) {
		if (frame_before(frame, feedback->until[pad]))
			showing |= BIT(pad);
	}
	if (showing & BIT(feedback->newest))
		frame_sound_pad(frame, feedback->newest, game->rules->pitch[feedback->newest]);
	return showing;
}

void effect_buzz(struct frame *frame)
{
	frame_sound(frame, CUE_MISTAKE, BUZZ_PITCH);
}

void effect_mistake(const struct game *game, struct frame *frame)
{
	if (!game->terms.hides_answer)
		effect_pad(game, game_wanted(game), frame);
	else if (frame_beat(frame, game->since, MISTAKE_FLASH) % 2 == 0)
		frame_light_all(frame, game->rules->color, game->rules->pads);
	effect_buzz(frame);
	frame_text(frame, "Er");
}

void effect_lives(const struct game *game, struct frame *frame)
{
	if (frame_before(frame, game->since + MS(400)) ||
	    !frame_before(frame, game->since + SECONDS(1)))
		return;
	frame_number(frame, game->lives);
	if (game->lives < 10)
		frame_text(frame, (char[]){ 'L', frame->digits[1] });
}

bool effect_chime(const struct game *game, usec_t length, struct frame *frame)
{
	if (frame_before(frame, game->since) || !frame_before(frame, game->since + 2 * length))
		return false;
	frame_sound(frame, CUE_CHIME, frame_beat(frame, game->since, length) ? 1047 : 784);
	return true;
}

void effect_cheer(const struct game *game, struct frame *frame)
{
	if (!effect_chime(game, CHEER_LENGTH / 2, frame))
		return;
	frame->sound.cue = CUE_ROUND;
	frame_light_all(frame, game->rules->color, game->rules->pads);
}

/*
 * Plays a rising fanfare. Odd and even pads flash in turn; if some pads are out of the game, the
 * remaining pads stay lit instead.
 */
static void draw_win(const struct game *game, struct frame *frame)
{
	static const int tune[] = {
		392, 523, 659, 784, 659, 784, 1047, 1047, 784, 1047, 1047, 1047
	};
	int beat = (int)frame_beat(frame, game->since, ENDING_LENGTH / LENGTH(tune));
	uint32_t all = FIRST_BITS(game->rules->pads), lit = all & 0x5555U << beat % 2;

	frame_sound(frame, CUE_WIN, tune[beat]);
	FOR_EACH_BIT(pad, game->pads && game->pads != all ? game->pads : lit)
		frame_light(frame, pad, game->rules->color[pad]);
}

/* Plays three falling buzzes while the pads go dark in turn. The right pad stays lit. */
static void draw_loss(const struct game *game, struct frame *frame)
{
	static const int tune[] = { 196, 165, 131, 131, 0, 0 };
	int beat = (int)frame_beat(frame, game->since, ENDING_LENGTH / LENGTH(tune));
	int pads = game->rules->pads;

	frame_sound(frame, CUE_LOSS, tune[beat]);
	/* All pads flash alike, since a single dark pad would reveal the answer too. */
	if (game->terms.hides_answer && tune[beat] && beat != 1)
		frame_light_all(frame, game->rules->color, pads);
	if (game->terms.hides_answer)
		return;
	for (int pad = 0; pad < pads - pads * beat / 3; pad++)
		frame_light(frame, pad, game->rules->color[pad]);
	if (game->progress < game->length) {
		int wanted = game_wanted(game);

		frame_light(frame, wanted, game->rules->color[wanted]);
	}
}

/* Plays a calm tune that rises, while the pads light one after another. */
static void draw_result(const struct game *game, struct frame *frame)
{
	static const int tune[] = { 523, 659, 587, 784, 784, 784, 0, 0, 0, 0, 0, 0 };
	int beat = (int)frame_beat(frame, game->since, ENDING_LENGTH / LENGTH(tune));

	frame_sound(frame, CUE_CHIME, tune[beat]);
	for (int pad = 0; pad < game->rules->pads * MIN(beat + 1, 4) / 4; pad++)
		frame_light(frame, pad, game->rules->color[pad]);
}

void effect_ending(const struct game *game, struct frame *frame)
{
	frame_number(frame, game->completed);
	if (!frame_before(frame, game->since + ENDING_LENGTH))
		return;
	if (game->phase == PHASE_WON)
		draw_win(game, frame);
	else if (game->type->has_no_loss)
		draw_result(game, frame);
	else
		draw_loss(game, frame);
}
