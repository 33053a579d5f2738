#include "core/parts.h"

#define LATE_LIMIT SECONDS(1)
#define START_GUARD SECONDS(1)
#define SIGN_LENGTH SECONDS(1)

static void redraw(struct cabinet *cabinet, usec_t scheduled)
{
	struct frame before = cabinet->frame;

	frame_clear(&cabinet->frame, cabinet->now);
	show_draw(cabinet, &cabinet->frame);
	flash_limit(&cabinet->flashes, &before, &cabinet->frame, scheduled);
}

void cabinet_init(struct cabinet *cabinet, const struct rules *rules, uint64_t seed, usec_t now)
{
	*cabinet = (struct cabinet){ .rules = rules, .now = now, .since = now };
	game_init(&cabinet->game, rules, seed);
	redraw(cabinet, NEVER);
}

/* Where a game stands in the list of those offered, or -1. */
static int place_of(const struct rules *rules, int id)
{
	int place = rules->games.count - 1;

	while (place >= 0 && rules->games.item[place] != id)
		place--;
	return place;
}

static enum verdict select_game(struct cabinet *cabinet, int id)
{
	if (place_of(cabinet->rules, id) < 0)
		return IGNORED_NOT_OFFERED;
	if (game_in_progress(&cabinet->game))
		return IGNORED_IN_PHASE;
	mode_rouse(cabinet);
	game_select(&cabinet->game, (enum game_id)id, cabinet->now);
	cabinet->sign_until = cabinet->now + SIGN_LENGTH;
	return ACCEPTED;
}

static int next_game(const struct cabinet *cabinet)
{
	const struct numbers *games = &cabinet->rules->games;

	return games->item[(place_of(cabinet->rules, (int)cabinet->game.id) + 1) % games->count];
}

enum verdict cabinet_would(const struct cabinet *cabinet, enum control control)
{
	const struct game *game = &cabinet->game;

	if (control == CONTROL_GAME)
		return game_in_progress(game) ? IGNORED_IN_PHASE : ACCEPTED;
	return game_accepts(game, control) ? ACCEPTED : IGNORED_IN_PHASE;
}

enum verdict cabinet_act(struct cabinet *cabinet, enum control control)
{
	enum verdict verdict = cabinet_would(cabinet, control);

	mode_rouse(cabinet);
	if (verdict == ACCEPTED && control == CONTROL_GAME)
		select_game(cabinet, next_game(cabinet));
	else if (verdict == ACCEPTED)
		game_act(&cabinet->game, control, cabinet->now);
	return verdict;
}

static enum verdict interrupt(struct cabinet *cabinet)
{
	return game_interrupt(&cabinet->game, cabinet->now) ? ACCEPTED : IGNORED_IN_PHASE;
}

static void set_faults(struct cabinet *cabinet, uint32_t faults)
{
	if (faults == cabinet->faults)
		return;
	if (faults & ~cabinet->faults & BIT(FAULT_GPIO))
		interrupt(cabinet);
	cabinet->faults = faults;
	cabinet->news |= BIT(NEWS_FAULT);
}

static void expire(struct cabinet *cabinet, const struct event *event)
{
	struct game *game = &cabinet->game;

	/* The player has missed part of the series; hurrying through the rest would be unfair. */
	if (game->phase == PHASE_PLAYBACK && event->deadline.generation == game->generation &&
	    event->time - game->due > LATE_LIMIT)
		interrupt(cabinet);
	game_expire(game, event->deadline);
	if (cabinet->now >= mode_deadline(cabinet))
		mode_expire(cabinet);
}

static enum verdict dispatch(struct cabinet *cabinet, const struct event *event)
{
	switch (event->type) {
	case EVENT_PRESS:
		return mapping_press(cabinet, event->value);
	case EVENT_RELEASE:
		mapping_release(cabinet, event->value);
		break;
	case EVENT_FOUND_HELD:
		cabinet->held |= BIT(event->value);
		break;
	case EVENT_ACTION:
		return cabinet_act(cabinet, (enum control)event->value);
	case EVENT_SELECT:
		return select_game(cabinet, event->value);
	case EVENT_INTERRUPT:
		return interrupt(cabinet);
	case EVENT_FAULTS:
		set_faults(cabinet, (uint32_t)event->value);
		break;
	case EVENT_TIMER:
		expire(cabinet, event);
		break;
	}
	return ACCEPTED;
}

/* Takes up whatever the game did during an event. */
static void follow_game(struct cabinet *cabinet, enum phase was)
{
	struct game *game = &cabinet->game;

	if (game->phase != was && (game->phase == PHASE_IDLE || game->phase >= PHASE_BETWEEN)) {
		cabinet->no_start_until = cabinet->now + START_GUARD;
		cabinet->since = cabinet->now;
	}
	cabinet->news |= game->news;
	game->news = 0;
}

enum verdict cabinet_handle(struct cabinet *cabinet, const struct event *event)
{
	usec_t time = event->type == EVENT_TIMER ? event->deadline.at : event->time;
	enum phase was = cabinet->game.phase;
	bool playing_back = event->type == EVENT_TIMER && was == PHASE_PLAYBACK;
	usec_t scheduled = playing_back ? cabinet->game.since : NEVER;
	enum verdict verdict;

	cabinet->now = MAX(cabinet->now, time);
	verdict = dispatch(cabinet, event);
	follow_game(cabinet, was);
	redraw(cabinet, scheduled);
	return verdict;
}

struct deadline cabinet_deadline(const struct cabinet *cabinet)
{
	struct deadline deadline = game_deadline(&cabinet->game);
	const usec_t own[] = { cabinet->frame.until, mode_deadline(cabinet) };

	for (int i = 0; i < LENGTH(own); i++)
		deadline.at = MIN(deadline.at, own[i]);
	return deadline;
}

uint32_t cabinet_take_news(struct cabinet *cabinet)
{
	uint32_t news = cabinet->news;

	cabinet->news = 0;
	return news;
}
