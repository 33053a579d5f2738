#include "daemon/control/reply.h"
#include "protocol/obstacles.h"

json_t *refuse_for_obstacle(const char *error, enum result result)
{
	char message[160];
	json_t *refusal;

	snprintf(message, sizeof(message), "%s; %s", obstacle_table[result].cause,
		 obstacle_table[result].fix_by_command);
	refusal = make_refusal(error, message);
	json_object_set_new(refusal, "obstacle", json_string(obstacle_table[result].name));
	return refusal;
}

json_t *reply_with_result(struct dispatcher *dispatcher, const struct request *request,
			  enum result result)
{
	static const char *const reasons[RESULT_COUNT] = {
		[IGNORED_NO_RECORDS] = NO_RECORDS,
		[IGNORED_TOO_SOON] = "a game or round has only just ended; wait a moment",
		[IGNORED_HELD] = "that pad is already down; release it first",
		[IGNORED_NOT_OFFERED] = "that game is not on offer; add it to [cabinet] games",
		[IGNORED_SWITCH_CLOSED] = "the service switch is closed; open it",
		[IGNORED_RELAY_NOISE] = "a relay has just switched; try again",
		[IGNORED_PAID] = "a paid game cannot be restarted; finish it, or use interrupt",
		[IGNORED_NO_CLOCK] =
			"the time of day is not known; set the clock and the time zone",
		[IGNORED_TIME_PASSED] =
			"that time has passed today; give a later one, by the 24-hour clock",
	};
	const struct status *status = &dispatcher->cabinet->status;
	bool playing = game_in_progress(&dispatcher->cabinet->game);
	char message[160];

	if (result == ACCEPTED)
		return status_report(&dispatcher->view, NULL);
	if (result == IGNORED_NO_RECORDS && status->records == RECORDS_LOADING)
		result = IGNORED_LOADING;
	if (obstacle_table[result].name)
		return refuse_for_obstacle("ignored", result);
	if (reasons[result])
		return make_refusal("ignored", reasons[result]);
	if (request->command->argument == ARGUMENT_PAD)
		return make_refusal("ignored", playing ? "wait for your turn"
						       : "no game is being played; start one");
	snprintf(message, sizeof(message), "%s does nothing %s in %s", request->command->name,
		 playing ? "at this point" : "between games", catalog_game(status->game)->name);
	return make_refusal("ignored", message);
}
