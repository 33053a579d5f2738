/* What is the same in every game: the input gate, generations, abandonment. */
#include "core/games/flow.h"

extern const struct game_type classic_game, practice_game, grid_game;

const struct game_type *const game_types[GAME_COUNT] = {
	[GAME_CLASSIC] = &classic_game,
	[GAME_PRACTICE] = &practice_game,
	[GAME_GRID] = &grid_game,
};

const struct game_type *game_type(const struct game *game)
{
	return game_types[game->id];
}

bool game_accepts(const struct game *game, enum control control)
{
	return game_type(game)->accepts[game->phase] & BIT(control);
}

bool game_in_progress(const struct game *game)
{
	return game->phase >= PHASE_PLAYBACK && game->phase <= PHASE_BETWEEN;
}

bool game_paused(const struct game *game)
{
	return game->phase >= PHASE_BETWEEN && game->due == NEVER;
}

bool game_strict(const struct game *game)
{
	return game->strict && game_accepts(game, CONTROL_STRICT);
}

/* Only waiting counts towards `abandon`, so a long playback never uses it up. */
static bool waits_for_player(const struct game *game)
{
	return game->phase == PHASE_RESPONSE || (game_in_progress(game) && game_paused(game));
}

static usec_t abandoned_at(const struct game *game)
{
	if (!waits_for_player(game) || game_type(game)->self_paced)
		return NEVER;
	return after(game->now - game->waited, game->rules->abandon);
}

static void pass_time(struct game *game, usec_t now)
{
	if (waits_for_player(game))
		game->waited += now - game->now;
	game->now = now;
}

static void go_idle(struct game *game)
{
	flow_clear(game);
	flow_enter(game, PHASE_IDLE, NEVER);
}

void game_init(struct game *game, const struct rules *rules, uint64_t seed)
{
	*game = (struct game){
		.rules = rules,
		.random = seed,
		.usable = FIRST_BITS(rules->pads),
		.strict = rules->classic.strict,
	};
	game_select(game, rules->games.item[0], 0);
}

void game_select(struct game *game, enum game_id id, usec_t now)
{
	game->now = now;
	game->id = id;
	game->terms = game_types[id]->terms(game->rules);
	go_idle(game);
}

bool game_act(struct game *game, enum control control, usec_t now)
{
	if (!game_accepts(game, control))
		return false;
	pass_time(game, now);
	if (control == CONTROL_RESET) {
		go_idle(game);
		game->interrupted = false;
		game->news |= BIT(NOTICE_RESET);
		return true;
	}
	if (control == CONTROL_START)
		game->waited = 0;
	game_type(game)->act(game, control);
	return true;
}

bool game_press(struct game *game, int pad, usec_t now)
{
	if (game->phase != PHASE_RESPONSE)
		return false;
	pass_time(game, now);
	game->news |= BIT(NOTICE_PRESS);
	game_type(game)->press(game, pad);
	return true;
}

void game_release(struct game *game, int pad, usec_t now)
{
	usec_t was = feedback_end(&game->feedback, now);

	feedback_release(&game->feedback, pad, now);
	if (game->phase == PHASE_RESPONSE)
		return;

	/* What follows a round was timed from the longest that its last note could be. */
	usec_t sooner = was - feedback_end(&game->feedback, now);

	game->since -= sooner;
	if (game->due != NEVER)
		game->due -= sooner;
}

bool game_interrupt(struct game *game, usec_t now)
{
	if (!game_in_progress(game))
		return false;
	pass_time(game, now);
	go_idle(game);
	game->interrupted = true;
	game->news |= BIT(NOTICE_INTERRUPTED);
	return true;
}

void game_solve(struct game *game, usec_t now)
{
	pass_time(game, now);
	game->solved = true;
	game->interrupted = false;
	game->feedback = (struct feedback){ 0 };
	flow_end(game, PHASE_WON);
}

struct deadline game_deadline(const struct game *game)
{
	usec_t abandoned = abandoned_at(game);

	return (struct deadline){ MIN(game->due, abandoned), game->generation };
}

void game_expire(struct game *game, struct deadline deadline)
{
	usec_t at = game_deadline(game).at;

	if (deadline.generation != game->generation || deadline.at < at)
		return;
	if (at == abandoned_at(game)) {
		game_interrupt(game, at);
		return;
	}
	/* The game's clock is set to the deadline itself, so the next one cannot drift. */
	pass_time(game, at);
	if (game_in_progress(game))
		game_type(game)->expire(game);
	else
		go_idle(game);
}

void game_draw(const struct game *game, struct frame *frame)
{
	if (game->phase == PHASE_IDLE)
		return;
	frame->tone.serial = game->notes;
	if (game_in_progress(game) || frame_before(frame, game->since))
		game_type(game)->draw(game, frame);
	else
		effect_ending(game, frame);
}
