/* The daemon's state as JSON. Nothing here may reveal an unplayed step, show_key aside. */
#include "board/runtime/worker.h"
#include "core/names.h"
#include "daemon/daemon.h"

static json_t *list_faults(const struct faults *faults)
{
	json_t *list = json_array();

	FOR_EACH_BIT(fault, faults->raised)
		json_array_append_new(list, json_pack("{ss so}", "code",
						      fault_code((enum fault)fault), "message",
						      json_text(faults->record[fault].message)));
	return list;
}

static json_t *describe(const char *name, const struct health *health)
{
	static const char *const states[] = { [DEVICE_OFF] = "off",
					      [DEVICE_STARTING] = "starting",
					      [DEVICE_OK] = "ok",
					      [DEVICE_FAILED] = "failed" };
	json_t *device = json_pack("{ss ss so}", "name", name, "state", states[health->state],
				   "detail", json_text(health->text));

	if (health->latency) {
		json_object_set_new(device, "latency_ms",
				    json_real((double)health->latency / MS(1)));
		json_object_set_new(device, "underruns", json_integer(health->underruns));
	}
	return device;
}

static json_t *list_devices(struct daemon *daemon)
{
	json_t *list = json_pack("[o]", describe("config", &daemon->config_health));

	for (enum part part = 0; part < PART_COUNT; part++)
		json_array_append_new(
			list, describe(board_part_name(part), board_health(&daemon->board, part)));
	json_array_append_new(list, describe(storage_device.name, worker_health(daemon->storage)));
	return list;
}

static json_t *list_accepted(const struct cabinet *cabinet)
{
	json_t *list = json_array();

	for (enum control control = 0; control < CONTROL_SERVICE; control++) {
		if (cabinet_would(cabinet, control) == ACCEPTED)
			json_array_append_new(list, json_string(control_names[control]));
	}
	return list;
}

static void set_number(json_t *object, const char *key, json_int_t number)
{
	json_object_set_new(object, key, json_integer(number));
}

static json_t *list_games(const struct rules *rules)
{
	json_t *list = json_array();

	for (int i = 0; i < rules->games.count; i++)
		json_array_append_new(list, json_string(game_types[rules->games.item[i]]->name));
	return list;
}

static json_t *list_key(const struct game *game)
{
	json_t *list = json_array();

	for (int step = 0; game->round && step < game->terms.rounds; step++)
		json_array_append_new(list, json_integer(game->sequence[step] + 1));
	return list;
}

static void add_game(json_t *status, const struct game *game)
{
	const struct game_type *type = game_type(game);

	json_object_set_new(status, "game", json_string(type->name));
	json_object_set_new(status, "phase", json_string(phase_names[game->phase]));
	set_number(status, "round", game->round);
	set_number(status, "rounds", game->terms.rounds);
	set_number(status, "completed", game->completed);
	set_number(status, "progress", game->progress);
	set_number(status, "length", game->length);
	json_object_set_new(status, "lives",
			    game->lives < 0 ? json_null() : json_integer(game->lives));
	json_object_set_new(status, "strict", json_boolean(game_strict(game)));
	json_object_set_new(status, "failed", json_boolean(game->failed));
	json_object_set_new(status, "interrupted", json_boolean(game->interrupted));
	json_object_set_new(status, "solved", json_boolean(game->solved));
	for (int i = 0; i < LENGTH(type->figures) && type->figures[i].name; i++)
		set_number(status, type->figures[i].name, type->figures[i].value(game));
	if (game->terms.show_key)
		json_object_set_new(status, "practice_key", list_key(game));
}

json_t *status_report(struct daemon *daemon, const char *event)
{
	const struct cabinet *cabinet = &daemon->cabinet;
	json_t *status = event ? json_pack("{ss}", "event", event) : json_pack("{sb}", "ok", true);

	set_number(status, "protocol", PROTOCOL_VERSION);
	json_object_set_new(status, "mode", json_string(mode_names[cabinet->mode]));
	add_game(status, &cabinet->game);
	json_object_set_new(status, "digits", json_string(cabinet->frame.digits));
	set_number(status, "credits", cabinet_credits(cabinet));
	set_number(status, "coins_per_game", cabinet->rules->coins_per_game);
	json_object_set_new(status, "win_output",
			    json_boolean(cabinet->frame.lit & BIT(OUTPUT_WIN)));
	json_object_set_new(status, "latched", json_boolean(cabinet->records.latched));
	set_number(status, "volume", cabinet->records.volume);
	json_object_set_new(status, "games", list_games(cabinet->rules));
	json_object_set_new(status, "waiting", json_boolean(game_paused(&cabinet->game)));
	json_object_set_new(status, "accepts", list_accepted(cabinet));
	json_object_set_new(status, "faults", list_faults(&daemon->faults));
	return status;
}

json_t *status_in_full(struct daemon *daemon)
{
	json_t *status = status_report(daemon, NULL);

	json_object_set_new(status, "devices", list_devices(daemon));
	return status;
}

json_t *status_stats(struct daemon *daemon)
{
	const struct rules *rules = &daemon->config.rules;
	json_t *stats = json_pack("{sb}", "ok", true), *body;
	struct stored_records ledger;

	daemon_ledger(daemon, &ledger);
	ledger.records.credits = cabinet_credits(&daemon->cabinet);
	body = records_to_json(&ledger, FIRST_BITS(rules->pads) | rules->wired << MAX_PADS);
	json_object_update(stats, body);
	json_decref(body);
	json_object_del(stats, "version");
	json_object_del(stats, "config_volume");
	for (int id = 0; id < GAME_COUNT; id++) {
		const struct score *tally = &ledger.records.game[id];

		json_object_set_new(
			json_object_get(json_object_get(stats, "games"), game_types[id]->name),
			"mean", json_real((double)tally->points / (double)MAX(tally->plays, 1)));
	}
	return stats;
}

static json_t *color_text(struct rgb color)
{
	return json_sprintf("#%02x%02x%02x", color.red, color.green, color.blue);
}

json_t *status_frame(struct daemon *daemon)
{
	const struct config *config = &daemon->config;
	const struct frame *frame = &daemon->cabinet.frame;
	json_t *status = status_report(daemon, "frame"), *pads = json_array();
	uint8_t segments[2];

	for (int pad = 0; pad < config->rules.pads; pad++) {
		const struct lamp *lamp = &frame->lamp[pad];

		json_array_append_new(
			pads,
			json_pack("{so so si sb}", "name", json_text(config->pad_name[pad]),
				  "color",
				  color_text(lamp->level ? lamp->color : config->rules.color[pad]),
				  "level", lamp->level, "lit", (frame->lit & BIT(pad)) != 0));
	}
	frame_segments(frame, segments, LENGTH(segments));
	json_object_set_new(status, "pads", pads);
	json_object_set_new(status, "segments", json_pack("[ii]", segments[0], segments[1]));
	set_number(status, "tone", frame->tone.pitch);
	return status;
}
