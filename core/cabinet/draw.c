#include "core/cabinet/draw.h"
#include "core/cabinet/gate.h"

static void draw_play(const struct cabinet *cabinet, struct frame *frame)
{
	const struct game *game = &cabinet->game;

	if (game->phase == PHASE_IDLE) {
		struct idle_figures figures = {
			.codes = &cabinet->codes,
			.price = cabinet->rules->coins_per_game,
			.credits = cabinet->records.credits,
			.best = cabinet->records.game[game->id].best,
		};

		idle_draw_digits(&cabinet->idle, &cabinet->modes, &figures, frame);
	}
	game_draw(game, frame);
	jingles_draw(&cabinet->jingles, &cabinet->modes, frame);
	if (game_strict(game))
		frame->lit |= BIT(OUTPUT_STRICT);
	if ((game->phase == PHASE_IDLE || game_paused(game)) &&
	    gate_action(cabinet, gate_meaning(cabinet, CONTROL_START)) == ACCEPTED)
		frame->lit |= BIT(OUTPUT_START);
}

void draw_cabinet(const struct cabinet *cabinet, struct frame *frame)
{
	switch (cabinet->modes.mode) {
	case MODE_SELFTEST:
		idle_draw_selftest(&cabinet->modes, cabinet->rules, frame);
		break;
	case MODE_ATTRACT:
		draw_play(cabinet, frame);
		idle_draw_attract(&cabinet->modes, cabinet->rules, frame);
		break;
	case MODE_PLAY:
		draw_play(cabinet, frame);
		break;
	case MODE_SERVICE:
		service_draw(&cabinet->service,
			     &(struct service_view){ cabinet->rules, &cabinet->records,
						     &cabinet->codes, cabinet->buttons.held },
			     frame);
		break;
	default:
		break;
	}
	outputs_draw(&cabinet->outputs, &cabinet->records, frame);
	/* A sound file may outlast its cue. */
	frame->volume = cabinet->modes.mode == MODE_ASLEEP ? 0 : (int)cabinet->records.volume;
}
