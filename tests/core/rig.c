#include <string.h>

#include "tests/core/rig.h"

struct rules rules;
struct cabinet cabinet;
usec_t now;

void default_rules(void)
{
	rules = (struct rules){
		.pads = 4,
		.pitch = { 415, 310, 252, 209 },
		.wired = BIT(CONTROL_START) | BIT(CONTROL_STRICT),
		.games = { 1, { GAME_CLASSIC } },
		.seed = SEED_RANDOM,
		.abandon = SECONDS(60),
		.attract = SECONDS(30),
		.stuck = SECONDS(10),
		.win_hold = SECONDS(2),
		.volume = 70,
		.classic = {
			.series = { .steps = 20, .gap = MS(100) },
			.first_round = 1,
			.speed_up_at = { 3, { 5, 9, 13 } },
			.note_length = { 4, { MS(600), MS(480), MS(380), MS(280) } },
		},
		.practice = { .series = { .steps = 5, .gap = MS(150) }, .note_length = MS(350) },
		.grid = { .first_level = 3, .last_level = 7, .wins_per_level = 3, .blink = MS(200) },
	};
	for (int pad = 0; pad < MAX_PADS; pad++) {
		rules.color[pad] = (struct rgb){ (uint8_t)(pad + 1), 0, 255 };
		rules.pitch[pad] = pad < 4 ? rules.pitch[pad] : 100 * pad + 66;
	}
	memset(&cabinet, 0, sizeof(cabinet));
	now = SECONDS(1000);
}

void offer(enum game_id id)
{
	default_rules();
	rules.games.item[0] = (uint8_t)id;
	rules.pads = id == GAME_GRID ? 16 : 4;
}

void fix_sequence(struct series_rules *series, const char *pads)
{
	series->steps = series->sequence.count = (int)strlen(pads);
	for (int i = 0; pads[i]; i++)
		series->sequence.item[i] = (uint8_t)(pads[i] - '1');
}

void power_on(uint64_t seed)
{
	struct records kept = cabinet.records;

	cabinet_init(&cabinet, &rules, &kept, seed, now);
}

void boot(void)
{
	power_on(1);
	wait_for(MS(2500));
	cabinet_take_news(&cabinet);
}

enum result send(enum event_type type, int value)
{
	return cabinet_handle(&cabinet,
			      &(struct event){ .type = type, .value = value, .time = now });
}

static void next_deadline(void)
{
	struct deadline deadline = cabinet_deadline(&cabinet);

	require(deadline.at != NEVER, "nothing more will happen");
	now = MAX(now, deadline.at);
	cabinet_handle(&cabinet, &(struct event){ EVENT_TIMER, .time = now, .deadline = deadline });
}

void wait_for(usec_t duration)
{
	usec_t end = now + duration;

	while (cabinet_deadline(&cabinet).at <= end)
		next_deadline();
	now = end;
}

void wait_for_phase(enum phase phase)
{
	usec_t limit = now + SECONDS(600);

	while (cabinet.game.phase != phase && now < limit)
		next_deadline();
	expect_phase(phase_names[phase]);
}

enum result press(int pad)
{
	return send(EVENT_PRESS, pad - 1);
}

void release(int pad)
{
	send(EVENT_RELEASE, pad - 1);
}

enum result tap(int pad)
{
	enum result result = press(pad);

	wait_for(MS(50));
	release(pad);
	return result;
}

void tap_all(const char *pads)
{
	for (; *pads; pads++)
		ck_assert_int_eq(tap(*pads - '0'), ACCEPTED);
}

enum result act(enum control control)
{
	return send(EVENT_ACTION, (int)control);
}

enum result push(enum control control)
{
	enum result result = send(EVENT_PRESS, BUTTON((int)control));

	send(EVENT_RELEASE, BUTTON((int)control));
	return result;
}

struct showing watch(void)
{
	struct showing showing = { 0 };
	uint32_t before = 0;

	wait_for_phase(PHASE_PLAYBACK);
	for (;;) {
		uint32_t lit = lit_pads();

		if (before & ~lit)
			showing.off[showing.count - 1] = now;
		FOR_EACH_BIT(pad, lit & ~before) {
			require(cabinet.frame.tone.pitch == rules.pitch[pad],
				"a step is not heard");
			showing.pad[showing.count] = pad + 1;
			showing.on[showing.count++] = now;
		}
		if (cabinet.game.phase != PHASE_PLAYBACK)
			return showing;
		before = lit;
		next_deadline();
	}
}

void repeat(const struct showing *showing)
{
	int flashes_a_step = showing->count / cabinet.game.length;

	for (int i = 0; i < showing->count; i += flashes_a_step) {
		wait_for(MS(350));
		require(tap(showing->pad[i]) == ACCEPTED, "a right pad was not accepted");
	}
}

void play_rounds(int count)
{
	while (count--) {
		struct showing showing = watch();

		repeat(&showing);
	}
}

uint32_t lit_pads(void)
{
	return cabinet.frame.lit & FIRST_BITS(MAX_PADS);
}

bool heard(enum notice_type news)
{
	bool was_told = cabinet.news & BIT(news);

	cabinet.news &= ~BIT(news);
	return was_told;
}
