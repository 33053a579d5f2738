#include "core/cabinet/draw.h"
#include "core/cabinet/gate.h"

static void draw_idle_digits(const struct cabinet *cabinet, struct frame *frame)
{
	const struct game *game = &cabinet->game;
	const struct ending *ending = &cabinet->ending;
	struct idle_figures figures = {
		.codes = &cabinet->codes,
		.price = cabinet->rules->coins_per_game,
		.credits = cabinet->records.credits,
		.tickets_owed = cabinet->records.tickets_owed,
		.tickets = ending->showing ? ending->tickets : 0,
		.best = ending_best(ending, &cabinet->records, game, &cabinet->choice, TOP_EVER),
		.best_today =
			ending_best(ending, &cabinet->records, game, &cabinet->choice, TOP_TODAY),
		.score = ending->showing ? ending->score : NOT_KNOWN,
		.beat = ending->showing && game->type->shows_beat ? ending->beat : NOT_KNOWN,
	};

	idle_draw_digits(&cabinet->idle, &cabinet->modes, &figures, frame);
}

static void draw_play(const struct cabinet *cabinet, struct frame *frame)
{
	const struct game *game = &cabinet->game;

	if (game->phase == PHASE_IDLE)
		draw_idle_digits(cabinet, frame);
	if (game->phase == PHASE_IDLE && cabinet->records.overrides.latched)
		frame_light_all(frame, cabinet->rules->color, cabinet->rules->pads);
	game_draw(game, frame);
	encore_draw(&cabinet->encore, game, frame);
	jingles_draw(&cabinet->jingles, &cabinet->modes, cabinet->rules, frame);
	if (cabinet->rules->guide && !frame->sound.pitch)
		jingles_draw_guide(&cabinet->jingles, game, frame);
	if (game_strict(game))
		frame->lit |= BIT(OUTPUT_STRICT);
	if ((game->phase == PHASE_IDLE || game_paused(game) || game->may_restart ||
	     game->untouched == IDLE_LIMIT) &&
	    gate_action(cabinet, gate_meaning(cabinet, CONTROL_START)) == ACCEPTED)
		frame->lit |= BIT(OUTPUT_START);
}

static void drive(struct frame *frame, enum output output, bool active)
{
	frame->lit |= active ? BIT(output) : 0;
}

/* Sets the outputs that work the same way in every mode. */
static void draw_outputs(const struct cabinet *cabinet, struct frame *frame)
{
	const struct outputs *outputs = &cabinet->outputs;
	bool coin_jammed = cabinet->buttons.stuck & BIT(BUTTON(CONTROL_COIN));

	drive(frame, OUTPUT_WIN,
	      win_output(&cabinet->win, cabinet->rules, &cabinet->records.overrides, frame));
	drive(frame, OUTPUT_TURN, cabinet->game.phase == PHASE_RESPONSE);
	drive(frame, OUTPUT_PLAYING, game_in_progress(&cabinet->game));
	drive(frame, OUTPUT_MISTAKE, frame_before(frame, outputs->mistake_until));
	drive(frame, OUTPUT_ROUND, frame_before(frame, outputs->round_until));
	drive(frame, OUTPUT_FAULT, cabinet->codes.raised);
	drive(frame, OUTPUT_COIN_ACCEPT,
	      gate_takes_coins(cabinet) &&
		      (!coin_jammed || acceptor_is_probed(&cabinet->buttons, frame)));
	drive(frame, OUTPUT_COIN_METER,
	      pulses_active(&outputs->meter, METER_PULSE, METER_PULSE, frame));
	drive(frame, OUTPUT_MOTOR, cabinet->tickets.running);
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
						     &cabinet->codes, cabinet->buttons.held,
						     cabinet->warnings, cabinet->records_state,
						     cabinet->hotspot, cabinet->address },
			     frame);
		break;
	default:
		break;
	}
	draw_outputs(cabinet, frame);
	/* A sound file may outlast its cue, and only a volume of 0 stops it. */
	if (cabinet->modes.mode == MODE_SERVICE || modes_allow_play(&cabinet->modes))
		frame->volume = (int)cabinet->records.overrides.volume;
	jingles_draw_preview(&cabinet->jingles, (int)cabinet->records.overrides.volume, frame);
}
