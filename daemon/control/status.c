#include <inttypes.h>
#include <string.h>

#include "common/clock.h"
#include "config/languages.h"
#include "core/names.h"
#include "daemon/calendar.h"
#include "daemon/control/server.h"
#include "daemon/control/set.h"
#include "daemon/control/setup.h"
#include "daemon/control/status.h"
#include "protocol/obstacles.h"
#include "records/days.h"
#include "records/fields.h"
#include "records/scoreboards.h"
#include "records/stats.h"

static json_t *list_faults(const struct faults *faults)
{
	json_t *list = json_array();

	FOR_EACH_BIT(fault, faults->raised)
		json_array_append_new(list, json_pack("{ss so}", "code",
						      fault_code((enum fault)fault), "message",
						      json_text(faults->record[fault].message)));
	return list;
}

/* Takes over `message`. Warnings are numbered from A1. */
static void add_warning(json_t *list, int index, const char *button, json_t *message)
{
	json_array_append_new(list, json_pack("{so ss so}", "code", json_sprintf("A%d", index + 1),
					      "button", button, "message", message));
}

static json_t *list_warnings(const struct status_view *view)
{
	const struct status *status = &view->cabinet->status;
	static const char *const texts[WARNING_COUNT] = {
		[WARNING_DEAD_PAD] =
			"was asked for in ten games in a row, and never closed; look for "
			"a broken wire",
		[WARNING_BOUNCING] = "bounces for nearly as long as debounce; replace its switch, "
				     "or raise [buttons] debounce",
		[WARNING_NOISY] = "has more and more glitches; look for a loose contact, or a wire "
				  "that runs beside a motor's",
	};
	json_t *list = json_array();

	for (int warning = 0; warning < WARNING_COUNT; warning++) {
		FOR_EACH_BIT(button, status->warnings[warning])
			add_warning(list, warning, button_name(button),
				    json_sprintf("%s %s", button_name(button), texts[warning]));
	}
	if (status->win_call_overdue)
		add_warning(
			list, WARNING_COUNT, "",
			json_string("the call to on_won for the last win has not been answered, so "
				    "the room's software may not know of it; check there. This "
				    "clears when a call is answered"));
	for (int reporter = 0; reporter < REPORTERS; reporter++) {
		if (*view->problem[reporter])
			add_warning(list, WARNING_COUNT + 1 + reporter, "",
				    json_text(view->problem[reporter]));
	}
	return list;
}

static json_t *describe(const char *name, const struct health *health)
{
	static const char *const states[] = { [DEVICE_OFF] = "off",
					      [DEVICE_STARTING] = "starting",
					      [DEVICE_OK] = "ok",
					      [DEVICE_FAILED] = "failed" };
	const char *state = health->state == DEVICE_OK && health->unchecked ? "cannot be checked"
									    : states[health->state];
	bool done_without = health->state == DEVICE_FAILED && health->optional;
	json_t *device = json_pack("{ss ss so}", "name", name, "state",
				   done_without ? "off" : state, "detail", json_text(health->text));

	if (health->latency) {
		json_object_set_new(device, "latency_ms",
				    json_real((double)health->latency / MS(1)));
		json_object_set_new(device, "underruns", json_integer(health->underruns));
	}
	return device;
}

static void add_figures(json_t *report, const struct figure figures[MAX_FIGURES])
{
	json_t *names = add_list(report, "figures"), *secrets = add_list(report, "secret_figures");

	for (const struct figure *figure = figures; figure < figures + MAX_FIGURES; figure++) {
		json_t *list;

		if (!figure->name)
			continue;
		json_array_append_new(names, json_string(figure->name));
		if (figure->is_secret)
			json_array_append_new(secrets, json_string(figure->name));
		if (!figure->is_list) {
			set_number(report, figure->name, figure->number);
			continue;
		}
		list = add_list(report, figure->name);
		for (int i = 0; i < figure->pads.count; i++)
			json_array_append_new(list, json_integer(figure->pads.item[i] + 1));
	}
}

static json_t *describe_mistake(const struct mistake *mistake)
{
	if (!mistake->cause)
		return json_null();
	return json_pack("{ss so? sb}", "cause", cause_names[mistake->cause], "out",
			 mistake->out == NO_PAD ? NULL : json_integer(mistake->out + 1),
			 "starts_over", mistake->starts_over);
}

static json_t *describe_result(const struct game_result *result)
{
	static const char *const bests[] = {
		[BEST_NONE] = "none", [BEST_TODAY] = "today", [BEST_EVER] = "ever"
	};
	json_t *object, *winners;

	if (!result->verdict)
		return json_null();
	object =
		json_pack("{ss ss ss? si si si si ss ss}", "game", catalog_game(result->game)->name,
			  "outcome", verdict_names[result->verdict], "cause",
			  cause_names[result->cause], "score", result->score, "mistakes",
			  result->mistakes, "seconds", result->seconds, "tickets", result->tickets,
			  "best", bests[result->best], "prompt", language_english(result->prompt));
	set_word(object, "prompt_id", result->prompt);
	set_word(object, "preset", result->preset);
	set_word(object, "scoreboard", result->scoreboard);
	set_optional(object, "beat", result->beat);
	set_number(object, "ended_at", result->ended_at);
	for (int kind = 0; kind < TOP_KINDS; kind++)
		set_optional(json_child(object, "place"), top_names[kind],
			     result->place[kind] ? result->place[kind] : -1);
	winners = add_list(object, "winners");
	FOR_EACH_BIT(pad, result->winners)
		json_array_append_new(winners, json_integer(pad + 1));
	return object;
}

static void add_game(json_t *report, const struct status *status)
{
	set_word(report, "game", catalog_game(status->game)->name);
	set_word(report, "phase", phase_names[status->phase]);
	set_number(report, "round", status->round);
	set_number(report, "rounds", status->rounds);
	set_number(report, "completed", status->completed);
	set_number(report, "progress", status->progress);
	set_number(report, "length", status->length);
	set_optional(report, "lives", status->lives);
	set_optional(report, "last_score", status->last_score);
	set_optional(report, "last_beat", status->last_beat);
	set_number(report, "last_tickets", status->last_tickets);
	set_optional(report, "best", status->best);
	set_optional(report, "best_today", status->best_today);
	set_number(report, "hints", status->hints);
	set_flag(report, "strict", status->strict);
	set_flag(report, "reversed", status->reversed);
	set_optional(report, "resume_round", status->resume_round ? status->resume_round : -1);
	set_flag(report, "failed", status->failed);
	set_flag(report, "interrupted", status->interrupted);
	set_flag(report, "solved", status->solved);
	set_number(report, "game_id", status->game_id);
	set_optional(report, "started_at",
		     status->phase == PHASE_IDLE || status->result.verdict ? -1
									   : status->started_at);
	json_object_set_new(report, "last_mistake", describe_mistake(&status->last_mistake));
	json_object_set_new(report, "result", describe_result(&status->result));
	add_figures(report, status->figure);
}

static void add_games(json_t *report, const struct cabinet *cabinet)
{
	json_t *offered = add_list(report, "games"), *fixed = add_list(report, "fixed_answers");
	const struct numbers *games = &cabinet->rules->games;

	for (int i = 0; i < games->count; i++)
		json_array_append_new(offered, json_string(catalog_game(games->item[i])->name));
	FOR_EACH_BIT(id, cabinet->book->fixed_answers)
		json_array_append_new(fixed, json_string(catalog_game(id)->name));
}

static void add_presets(json_t *report, const struct cabinet *cabinet)
{
	const struct presets *presets = cabinet->book->presets;
	json_t *names = add_list(report, "presets");

	for (int preset = 0; presets->count && preset <= presets->count; preset++)
		json_array_append_new(names, json_string(preset_name(presets, preset)));
	set_word(report, "preset", preset_name(presets, cabinet->status.preset));
	set_minute(report, "preset_until", cabinet->status.preset_until);
	set_word(report, "game_preset", cabinet->choice.label);
}

json_t *status_name(const struct status_view *view)
{
	return json_text(*view->config->name ? view->config->name : view->host_name);
}

static void add_obstacles(json_t *report, uint32_t obstacles)
{
	json_t *list = add_list(report, "obstacles");

	FOR_EACH_BIT(obstacle, obstacles)
		json_array_append_new(list, json_string(obstacle_table[obstacle].name));
}

json_t *status_report(const struct status_view *view, const char *event)
{
	const struct status *status = &view->cabinet->status;
	json_t *report = event ? json_pack("{ss}", "event", event) : json_pack("{sb}", "ok", true);
	json_t *list;

	set_number(report, "protocol", PROTOCOL_VERSION);
	json_object_set_new(report, "name", status_name(view));
	set_word(report, "mode", mode_names[status->mode]);
	set_word(report, "records", records_names[status->records]);
	set_word(report, "hours", hours_names[status->hours]);
	set_minute(report, "opens_at", status->opens_at);
	set_minute(report, "closes_at", status->closes_at);
	add_game(report, status);
	set_word(report, "prompt", language_english(status->prompt));
	set_word(report, "prompt_id", status->prompt);
	set_word(report, "digits", status->digits);
	set_number(report, "credits", status->credits);
	set_number(report, "coins_per_game", status->coins_per_game);
	set_number(report, "tickets_owed", status->tickets_owed);
	set_optional(report, "period", status->records == RECORDS_READY ? status->period : -1);
	set_optional(report, "period_coins",
		     status->records == RECORDS_READY ? status->period_coins : -1);
	set_flag(report, "enabled", status->enabled);
	set_flag(report, "won", status->won);
	set_flag(report, "win_output", status->win_output);
	set_flag(report, "win_output_lost", status->win_output_lost);
	set_flag(report, "latched", status->latched);
	set_optional(report, "win_id", status->win_id ? status->win_id : -1);
	set_flag(report, "win_due", status->win_due);
	if (status->records == RECORDS_LOADING) {
		set_unknown(report, "credits");
		set_unknown(report, "tickets_owed");
		set_unknown(report, "enabled");
	}
	if (!status->win_known) {
		set_unknown(report, "won");
		set_unknown(report, "latched");
	}
	set_number(report, "volume", status->volume);
	add_games(report, view->cabinet);
	add_presets(report, view->cabinet);
	set_flag(report, "waiting", status->waiting);
	add_obstacles(report, status->obstacles);
	list = add_list(report, "accepts");
	FOR_EACH_BIT(control, status->accepts)
		json_array_append_new(list, json_string(control_names[control]));
	json_object_set_new(report, "faults", list_faults(view->faults));
	json_object_set_new(report, "warnings", list_warnings(view));
	return report;
}

json_t *status_notice(const struct status_view *view, const struct notice *notice)
{
	json_t *report = status_report(view, notice_names[notice->type]);

	if (notice->pad != NO_PAD)
		set_number(report, "pad", notice->pad + 1);
	return report;
}

static void add_times(json_t *report, const struct status_view *view)
{
	const struct cabinet *cabinet = view->cabinet;
	const struct day *today = &cabinet->records.day[0];

	set_number(report, "time", clock_now());
	set_number(report, "utc_offset", calendar_offset(time(NULL)));
	set_flag(report, "has_zone", !cabinet->schedule.no_zone);
	set_number(report, "run_id", cabinet->ending.run_id);
	json_object_set_new(report, "today",
			    today->clock_set
				    ? json_string(date_text(today->date, (char[DATE_SIZE]){ 0 }))
				    : json_null());
	json_object_set_new(report, "history_tag",
			    json_sprintf("%" PRIx64 "-%" PRIx64, cabinet->ending.run_id,
					 view->history_changed_at));
}

json_t *status_with_devices(const struct status_view *view)
{
	json_t *report = status_report(view, NULL), *list = add_list(report, "devices");

	for (int i = 0; i < view->faults->device_count; i++) {
		const struct watched_device *device = &view->faults->device[i];

		json_array_append_new(list, describe(device->name, device->health));
	}
	json_object_set_new(report, "setup", setup_describe(view));
	add_times(report, view);
	return report;
}

json_t *status_stats(const struct status_view *view, struct records *records)
{
	const struct rules *rules = &view->config->rules;
	json_t *stats = json_pack("{sb}", "ok", true);

	json_object_update_new(stats, stats_to_json(records));
	FOR_EACH_BIT(button, FIRST_BITS(rules->pads) | rules->wired << MAX_PADS)
		json_child(json_child(stats, "buttons"), button_name(button));
	set_number(json_child(stats, "books"), "held", records->credits);
	records->credits = view->cabinet->status.credits;
	fields_to_json(stats, records_layout, records, FIELD_HIDDEN);
	return stats;
}

json_t *status_frame(const struct status_view *view)
{
	const struct config *config = view->config;
	const struct frame *frame = &view->cabinet->frame;
	json_t *status = status_report(view, "frame"), *pads = json_array();
	int count = (int)strlen(frame->digits);
	uint8_t segments[MAX_DIGITS];
	json_t *list;

	for (int pad = 0; pad < config->rules.pads; pad++) {
		const struct lamp *lamp = &frame->lamp[pad];

		json_array_append_new(
			pads,
			json_pack("{so so si sb}", "name", json_text(config->pad_name[pad]),
				  "color",
				  color_text(lamp->level ? lamp->color : config->rules.color[pad]),
				  "level", lamp->level, "lit", (frame->lit & BIT(pad)) != 0));
	}
	frame_segments(frame, segments, count);
	json_object_set_new(status, "pads", pads);
	list = add_list(status, "segments");
	for (int i = 0; i < count; i++)
		json_array_append_new(list, json_integer(segments[i]));
	set_number(status, "tone", frame->sound.pitch);
	set_flag(status, "buzz", frame->sound.cue == CUE_MISTAKE || frame->sound.cue == CUE_LOSS);
	set_number(status, "note", frame->sound.serial);
	set_number(status, "time", frame->time);
	return status;
}
