#include <stdio.h>
#include <string.h>

#include "core/games/random.h"
#include "tests/core/rig.h"

struct rules rules;
struct presets presets;
struct rulebook book;
struct cabinet cabinet;
usec_t now;

static uint32_t notices_heard;

void default_rules(void)
{
	rules = (struct rules){
		.pads = 4,
		.pitch = { 415, 310, 252, 209 },
		.wired = BIT(CONTROL_START) | BIT(CONTROL_STRICT),
		.games = { 1 },
		.seed = SEED_RANDOM,
		.abandon = SECONDS(60),
		.attract = SECONDS(30),
		.stuck = SECONDS(10),
		.win_hold = SECONDS(2),
		.volume = 70,
		.pad_starts = true,
		.enabled = true,
		.tickets.jam = SECONDS(3),
	};
	for (int pad = 0; pad < MAX_PADS; pad++) {
		rules.color[pad] = (struct rgb){ (uint8_t)(pad + 1), 0, 255 };
		rules.pitch[pad] = pad < 4 ? rules.pitch[pad] : 100 * pad + 66;
	}
	for (int id = 0; id < catalog_count; id++) {
		const struct game_info *game = catalog_game(id);

		for (const struct setting *row = game->settings; row->name; row++)
			memcpy(setting(game->name, row->name),
			       (const char *)game->defaults + row->offset, row->size);
	}
	*(struct numbers *)setting("code", "stage1") = (struct numbers){ 2, { 1, 0 } };
	*(struct numbers *)setting("code", "stage2") = (struct numbers){ 3, { 0, 0, 1 } };
	presets = (struct presets){ 0 };
	book = (struct rulebook){ &presets, { { &rules } } };
	memset(&cabinet, 0, sizeof(cabinet));
	now = SECONDS(1000);
}

int id_of(const char *game)
{
	int id = 0;

	while (strcmp(catalog_game(id)->name, game) != 0)
		ck_assert_int_lt(++id, catalog_count);
	return id;
}

void offer(const char *game)
{
	default_rules();
	rules.games.item[0] = (uint8_t)id_of(game);
	rules.pads = MAX(rules.pads, catalog_game(id_of(game))->usual_pads);
}

static const struct setting *find_setting(const char *game, const char *key)
{
	const struct setting *row = catalog_game(id_of(game))->settings;

	while (row->name && strcmp(row->name, key) != 0)
		row++;
	return row->name ? row : NULL;
}

void *setting(const char *game, const char *key)
{
	const struct setting *row = find_setting(game, key);

	return row ? (char *)&rules.settings[id_of(game)] + row->offset : NULL;
}

bool set(const char *game, const char *key, int64_t value)
{
	const struct setting *row = find_setting(game, key);
	void *field = setting(game, key);

	if (!row || !field)
		return false;
	if (row->type == SETTING_NUMBER || row->type == SETTING_CHOICE ||
	    row->type == SETTING_SWITCH_OR)
		*(int *)field = (int)value;
	else if (row->type == SETTING_SWITCH)
		*(bool *)field = value;
	else
		*(usec_t *)field = value;
	return true;
}

void fix_sequence(const char *game, const char *pads)
{
	struct numbers *sequence = setting(game, "sequence");

	sequence->count = (int)strlen(pads);
	set(game, "steps", sequence->count);
	for (int i = 0; pads[i]; i++)
		sequence->item[i] = (uint8_t)(pads[i] - '1');
}

void draw_at_random(void)
{
	*(struct numbers *)setting("classic", "sequence") = (struct numbers){ 0 };
	send(EVENT_RULES, 0);
}

void make_a_puzzle(int steps)
{
	*(struct numbers *)setting("classic", "lengths") =
		(struct numbers){ 2, { 1, (uint8_t)steps } };
	set("classic", "steps", steps);
	set("classic", "answer", 1);
	set("classic", "reveal", false);
	set("classic", "restart", false);
	set("classic", "early_answer", true);
	set("classic", "show_key", true);
}

void use_other_options(void)
{
	set("classic", "restart", 2);
	set("classic", "cheer", true);
	set("classic", "repeat", SECONDS(4));
	set("classic", "resume", true);
	set("elimination", "join", SECONDS(2));
	set("code", "resume", true);
	set("code", "show_key", true);
}

int add_preset(const char *name)
{
	static struct rules own[PRESET_SLOTS];
	int preset = ++presets.count;

	strcpy(presets.name[preset], name);
	presets.id[preset] = (unsigned char)name[0];
	own[preset] = rules;
	book.rules[preset][0] = &own[preset];
	return preset;
}

void add_some_presets(void)
{
	struct rules normal = rules;
	const char *game = catalog_game(rules.games.item[0])->name;

	set(game, "lives", 4);
	rules.coins_per_game *= 2;
	rules.tickets.per_round *= 2;
	rules.tickets.per_win *= 2;
	presets.of_pad[0] = (uint8_t)add_preset("dear");
	rules = normal;
	rules.coins_per_game = 0;
	presets.hours[add_preset("free")] = (struct opening){ true, 1, { { 0, 5 * 60 } } };
	rules = normal;
	rules.games.item[0] = (uint8_t)id_of(strcmp(game, "classic") ? "classic" : "extend");
	presets.of_pad[1] = (uint8_t)add_preset("other");
	rules = normal;
}

struct event draw_preset_event(uint64_t *dice)
{
	if (random_below(dice, 2))
		return (struct event){ EVENT_PRESET, random_below(dice, presets.count + 1), now };
	return (struct event){ EVENT_CLOCK,
			       21000 * MINUTES_A_DAY + random_below(dice, MINUTES_A_DAY), now };
}

static void add_presets_of_pads(void)
{
	static struct rules both[PRESET_SLOTS][PRESET_SLOTS];

	for (int preset = 0; preset <= presets.count; preset++) {
		for (int of_pad = 1; of_pad <= presets.count; of_pad++) {
			both[preset][of_pad] = *book.rules[of_pad][0];
			both[preset][of_pad].coins_per_game = book.rules[preset][0]->coins_per_game;
			book.rules[preset][of_pad] = &both[preset][of_pad];
		}
	}
}

void power_on(uint64_t seed)
{
	struct records kept = cabinet.records;

	add_presets_of_pads();
	cabinet_init(&cabinet, &book, seed, 1, now);
	load(&kept);
}

void load(const struct records *stored)
{
	handle(&(struct event){ EVENT_RECORDS, RECORDS_READY, now, .records = stored });
}

void boot(void)
{
	power_on(1);
	wait_for(MS(2500));
	notices_heard = 0;
}

enum result handle(const struct event *event)
{
	enum result result = cabinet_handle(&cabinet, event);
	const struct notices *notices = cabinet_notices(&cabinet);

	for (int i = 0; i < notices->count; i++)
		notices_heard |= BIT(notices->item[i].type);
	return result;
}

enum result send(enum event_type type, int value)
{
	return handle(&(struct event){ .type = type, .value = value, .time = now });
}

static void next_deadline(void)
{
	struct deadline deadline = cabinet_deadline(&cabinet);

	require(deadline.at != NEVER, "nothing more will happen");
	now = MAX(now, deadline.at);
	handle(&(struct event){ EVENT_TIMER, .time = now, .deadline = deadline });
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
			require(cabinet.frame.sound.pitch == rules.pitch[pad],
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

void expect_marquee(const char *wanted)
{
	char seen[128] = "";

	for (; strlen(seen) < strlen(wanted); wait_for(SECONDS(1)))
		strcat(seen, cabinet.frame.digits);
	ck_assert_str_eq(seen, wanted);
}

int best_of(const char *game)
{
	return scoreboards_top(&cabinet.records.scoreboards, id_of(game), NORMAL, TOP_EVER, 0)
		.place[0]
		.score;
}

void set_best(const char *game, int score)
{
	struct scoreboard *board =
		scoreboards_get(&cabinet.records.scoreboards, id_of(game), NORMAL, false);

	top_enter(&board->top[TOP_EVER], 0, (struct placing){ (int16_t)score, NOT_KEPT, NOT_KEPT });
}

uint32_t lit_pads(void)
{
	return cabinet.frame.lit & FIRST_BITS(MAX_PADS);
}

bool buzzing(void)
{
	return cabinet.frame.sound.cue == CUE_MISTAKE || cabinet.frame.sound.cue == CUE_LOSS;
}

bool heard(enum notice_type type)
{
	bool was_heard = notices_heard & BIT(type);

	notices_heard &= ~BIT(type);
	return was_heard;
}

const char *figure(const char *name)
{
	static char text[MAX_STEPS + 1];
	const struct figure *found = cabinet.status.figure;

	while (!found->name || strcmp(found->name, name) != 0)
		ck_assert_int_lt(++found - cabinet.status.figure, MAX_FIGURES);
	memset(text, 0, sizeof(text));
	if (!found->is_list)
		snprintf(text, sizeof(text), "%d", found->number);
	for (int i = 0; i < found->pads.count; i++)
		text[i] = (char)('1' + found->pads.item[i]);
	return text;
}
