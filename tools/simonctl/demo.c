/* A player that knows only what the lamps have shown it. */
#include <err.h>
#include <stdio.h>
#include <sysexits.h>
#include <unistd.h>

#include "tools/simonctl/ctl.h"

#define ROUNDS 5
#define FRAME_TIMEOUT_MS 60000
#define PRESS_US 200000

struct player {
	struct client *client;
	uint32_t lit;
	int flashes;
	bool answered;
	int seen[2 * MAX_STEPS];
};

static void watch_lamps(struct player *player, const json_t *frame)
{
	const json_t *pad;
	uint32_t lit = 0;
	size_t i;

	json_array_foreach(json_object_get(frame, "pads"), i, pad)
		lit |= flag_of(pad, "lit") ? BIT(i) : 0;
	FOR_EACH_BIT(risen, lit & ~player->lit) {
		if (text_is(frame, "phase", "playback") && player->flashes < LENGTH(player->seen))
			player->seen[player->flashes++] = risen;
	}
	player->lit = lit;
}

static void answer(struct player *player, const json_t *frame)
{
	int length = number_of(frame, "length");
	/* Some games flash each step more than once. */
	int stride = MAX(player->flashes / MAX(length, 1), 1);

	printf("[%s] round %d:", text_of(frame, "digits"), number_of(frame, "round"));
	for (int i = 0; i < player->flashes && !quit_signal; i += stride) {
		int pad = player->seen[i];

		printf(" %d %s%s", pad + 1,
		       text_of(json_array_get(json_object_get(frame, "pads"), (size_t)pad), "name"),
		       i + stride < player->flashes ? "," : "\n");
		fflush(stdout);
		usleep(PRESS_US);
		client_send(player->client, "tap %d", pad + 1);
	}
	player->flashes = 0;
	player->answered = true;
}

/* Returns whether the game goes on. */
static bool take_turn(struct player *player, const json_t *frame)
{
	bool over = text_is(frame, "phase", "won") || text_is(frame, "phase", "lost");

	watch_lamps(player, frame);
	if (over || number_of(frame, "completed") == ROUNDS || flag_of(frame, "interrupted") ||
	    flag_of(frame, "failed")) {
		printf("%s Rounds completed: %d. Phase: %s.\n", words_prompt(frame),
		       number_of(frame, "completed"), text_of(frame, "phase"));
		return false;
	}
	if (text_is(frame, "phase", "response") && player->flashes)
		answer(player, frame);
	if (flag_of(frame, "waiting") && player->answered) {
		player->answered = false;
		usleep(PRESS_US);
		client_send(player->client, accepts(frame, "next") ? "next" : "start");
	}
	return true;
}

/* Pays first, if the config asks for coins. */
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
