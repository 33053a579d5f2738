#include <err.h>
#include <stdio.h>
#include <sysexits.h>
#include <unistd.h>

#include "tools/simonctl/demo.h"
#include "tools/simonctl/quit.h"

#define ROUNDS 5
#define FRAME_TIMEOUT_MS 60000
#define PRESS_US 200000

struct player {
	struct client *client;
	uint32_t lit;
	int flashes;
	int seen[2 * MAX_STEPS];
	int series[MAX_STEPS];
	int known; /* the number of steps in `series` */
	bool its_turn, answered;
};

static void watch_lamps(struct player *player, const json_t *frame)
{
	const json_t *pad;
	uint32_t lit = 0;
	size_t i;

	json_array_foreach(json_object_get(frame, "pads"), i, pad)
		lit |= flag_of(pad, "lit") ? BIT(i) : 0;
	FOR_EACH_BIT(newly_lit, lit & ~player->lit) {
		if (text_is(frame, "phase", "playback") && player->flashes < LENGTH(player->seen))
			player->seen[player->flashes++] = newly_lit;
	}
	player->lit = lit;
}

static void tap(struct player *player, const json_t *frame, int pad, const char *prefix)
{
	const json_t *about = json_array_get(json_object_get(frame, "pads"), (size_t)pad);

	printf("%s %d %s", prefix, pad + 1, text_of(about, "name"));
	fflush(stdout);
	usleep(PRESS_US);
	client_send(player->client, "tap %d", pad + 1);
}

static void answer(struct player *player, const json_t *frame)
{
	int length = MIN(number_of(frame, "length"), MAX_STEPS);

	/* Some games flash each step more than once, and some show the series only at first. */
	for (int step = 0; player->flashes && step < length; step++)
		player->series[step] = player->seen[step * player->flashes / length];
	printf("[%s] round %d:", text_of(frame, "digits"), number_of(frame, "round"));
	for (int step = 0; step < length && !quit_signal; step++)
		tap(player, frame, player->series[step], step ? "," : "");
	putchar('\n');
	player->known = length;
	player->flashes = 0;
	player->answered = true;
}

/* Adds a step to the series. A game wants one if the turn goes on after a complete answer. */
static void add_step(struct player *player, const json_t *frame)
{
	int pads = (int)json_array_size(json_object_get(frame, "pads"));
	int pad = (player->series[player->known - 1] + player->known) % pads;

	player->series[player->known++] = pad;
	tap(player, frame, pad, "     and adds");
	putchar('\n');
}

/* Reacts to one frame, and returns whether the demo goes on. */
static bool take_turn(struct player *player, const json_t *frame)
{
	bool over = text_is(frame, "phase", "won") || text_is(frame, "phase", "lost");
	bool its_turn = text_is(frame, "phase", "response");

	watch_lamps(player, frame);
	if (over || number_of(frame, "completed") == ROUNDS || flag_of(frame, "interrupted") ||
	    flag_of(frame, "failed")) {
		printf("%s Rounds completed: %d. Phase: %s.\n", text_of(frame, "prompt"),
		       number_of(frame, "completed"), text_of(frame, "phase"));
		return false;
	}
	if (its_turn && !player->its_turn && !player->flashes && accepts(frame, "hint"))
		client_send(player->client, "hint");
	else if (its_turn && !player->its_turn)
		answer(player, frame);
	else if (its_turn && number_of(frame, "progress") == player->known)
		add_step(player, frame);
	player->its_turn = its_turn;
	if (flag_of(frame, "waiting") && player->answered) {
		player->answered = false;
		usleep(PRESS_US);
		client_send(player->client, accepts(frame, "next") ? "next" : "start");
	}
	return true;
}

/* Starts a game, after inserting the coins that it costs. */
static void begin(struct client *client)
{
	json_t *status;

	client_send(client, "status");
	status = client_read(client, FRAME_TIMEOUT_MS);
	for (int coin = 0; coin < number_of(status, "coins_per_game"); coin++) {
		client_send(client, "coin");
		json_decref(client_read(client, FRAME_TIMEOUT_MS));
	}
	json_decref(status);
	client_send(client, "frames");
	client_send(client, "start");
}

int demo_run(struct client *client)
{
	struct player player = { .client = client };
	bool playing = true;

	puts("The cabinet plays against itself.");
	begin(client);
	while (playing && !quit_signal) {
		json_t *message = client_read(client, FRAME_TIMEOUT_MS);

		if (!message && !quit_signal) {
			warnx("simond has stopped answering");
			return EX_UNAVAILABLE;
		}
		if (text_is(message, "event", "frame"))
			playing = take_turn(&player, message);
		json_decref(message);
	}
	return EX_OK;
}
