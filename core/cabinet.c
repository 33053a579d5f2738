#include "core/cabinet/parts.h"

#define LATE_LIMIT SECONDS(1)
#define START_GUARD SECONDS(1)
#define RELAY_NOISE MS(100)

static void redraw(struct cabinet *cabinet, usec_t scheduled)
{
	struct frame before = cabinet->frame;

	frame_clear(&cabinet->frame, cabinet->now);
	show_draw(cabinet, &cabinet->frame);
	flash_limit(&cabinet->flashes, &before, &cabinet->frame, scheduled);
	if ((before.lit ^ cabinet->frame.lit) & BIT(OUTPUT_WIN) && cabinet->rules->win_wired)
		cabinet->deaf_until = cabinet->now + RELAY_NOISE;
}

static void take_rules(struct cabinet *cabinet, uint64_t seed, enum game_id chosen)
{
	const struct rules *rules = cabinet->rules;
	bool interrupted = cabinet->game.interrupted;

	game_init(&cabinet->game, rules, rules->seed == SEED_RANDOM ? seed : (uint64_t)rules->seed);
	if (numbers_find(&rules->games, (int)chosen) >= 0)
		game_select(&cabinet->game, chosen, cabinet->now);
	cabinet->game.interrupted = interrupted;
	stuck_set(cabinet, cabinet->stuck);
	if (cabinet->records.config_volume != rules->volume)
		cabinet->records.volume = cabinet->records.config_volume = rules->volume;
}

void cabinet_init(struct cabinet *cabinet, const struct rules *rules, const struct records *records,
		  uint64_t seed, usec_t now)
{
	*cabinet =
		(struct cabinet){ .rules = rules, .records = *records, .now = now, .since = now };
	take_rules(cabinet, seed, rules->games.item[0]);
	redraw(cabinet, NEVER);
}

static void set_faults(struct cabinet *cabinet, uint32_t faults)
{
	if (faults == cabinet->faults)
		return;
	if (faults & ~cabinet->faults & BIT(FAULT_GPIO))
		action_interrupt(cabinet);
	cabinet->faults = faults;
	cabinet->marquee_since = cabinet->now;
	cabinet->news |= BIT(NOTICE_FAULT);
}

static void expire(struct cabinet *cabinet, const struct event *event)
{
	struct game *game = &cabinet->game;

	mode_expire(cabinet);
	stuck_expire(cabinet);
	/* The player has missed part of the series; hurrying through the rest would be unfair. */
	if (game->phase == PHASE_PLAYBACK && event->deadline.generation == game->generation &&
	    event->time - game->due > LATE_LIMIT)
		action_interrupt(cabinet);
	game_expire(game, event->deadline);
}

static enum result dispatch(struct cabinet *cabinet, const struct event *event)
{
	switch (event->type) {
	case EVENT_PRESS:
		return mapping_press(cabinet, event->value);
	case EVENT_RELEASE:
		mapping_release(cabinet, event->value);
		break;
	case EVENT_FOUND_HELD:
		mapping_found_held(cabinet, event->value);
		break;
	case EVENT_ACTION:
		return action_do(cabinet, (enum control)event->value);
	case EVENT_SELECT:
		return action_select(cabinet, event->value);
	case EVENT_INTERRUPT:
		return action_interrupt(cabinet);
	case EVENT_SERVICE:
		return mode_service(cabinet, event->value);
	case EVENT_SLEEP:
		mode_sleep(cabinet, event->value);
		break;
	case EVENT_VOLUME:
		cabinet->records.volume = event->value;
		break;
	case EVENT_CLEAR_STATS:
		books_clear(cabinet);
		break;
	case EVENT_RULES:
		take_rules(cabinet, cabinet->game.random, cabinet->game.id);
		mode_rouse(cabinet);
		break;
	case EVENT_BAD_LINE:
		cabinet->bad_line = event->value;
		break;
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
		cabinet->since = cabinet->marquee_since = cabinet->now;
	}
	if (game->news & BIT(NOTICE_WON)) {
		cabinet->win_until = cabinet->now + cabinet->rules->win_hold;
		cabinet->records.latched |= !cabinet->rules->win_hold;
	}
	books_follow_game(cabinet);
	cabinet->news |= game->news;
	game->news = 0;
}

enum result cabinet_handle(struct cabinet *cabinet, const struct event *event)
{
	usec_t time = event->type == EVENT_TIMER ? event->deadline.at : event->time;
	enum phase was = cabinet->game.phase;
	bool playing_back = event->type == EVENT_TIMER && was == PHASE_PLAYBACK;
	usec_t scheduled = playing_back ? cabinet->game.since : NEVER;
	enum result result;

	cabinet->now = MAX(cabinet->now, time);
	result = dispatch(cabinet, event);
	follow_game(cabinet, was);
	redraw(cabinet, scheduled);
	return result;
}

struct deadline cabinet_deadline(const struct cabinet *cabinet)
{
	struct deadline deadline = game_deadline(&cabinet->game);
	const usec_t own[] = { cabinet->frame.until, mode_deadline(cabinet),
			       stuck_deadline(cabinet) };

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

bool cabinet_at_rest(const struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;
	bool result_stands =
		game->phase >= PHASE_WON && game_paused(game) && cabinet->frame.until == NEVER;

	return (game->phase == PHASE_IDLE || result_stands) &&
	       !(cabinet->frame.lit & BIT(OUTPUT_WIN));
}
