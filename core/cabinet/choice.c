#include "core/cabinet.h"
#include "core/cabinet/resume.h"
#include "core/games/table.h"

/* Returns the preset with that id. One that has been removed gives 0. */
static int find(const struct presets *presets, int64_t id)
{
	int preset = presets->count;

	while (preset && presets->id[preset] != id)
		preset--;
	return preset;
}

/* Returns the preset whose hours include the present minute, and gives those hours. Or returns 0.
 */
static int find_timed(const struct cabinet *cabinet, struct hours *hours)
{
	const struct presets *presets = cabinet->book->presets;

	for (int preset = 1; cabinet->schedule.minute && preset <= presets->count; preset++) {
		*hours = preset_hours(presets, preset);
		if (hours_open(hours, cabinet->schedule.minute))
			return preset;
	}
	return 0;
}

void choice_command(struct cabinet *cabinet, int preset)
{
	struct overrides *overrides = &cabinet->records.overrides;
	int64_t id = cabinet->book->presets->id[preset];
	struct hours hours;
	bool is_meanwhile = find_timed(cabinet, &hours);

	overrides->meanwhile_preset = is_meanwhile ? id : 0;
	overrides->meanwhile_at = is_meanwhile ? cabinet->schedule.minute : 0;
	overrides->preset = is_meanwhile ? overrides->preset : id;
	overrides->given |= OVERRIDE_MEANWHILE | (is_meanwhile ? 0 : OVERRIDE_PRESET);
}

bool choice_update(struct cabinet *cabinet)
{
	const struct presets *presets = cabinet->book->presets;
	struct overrides *overrides = &cabinet->records.overrides;
	struct choice *choice = &cabinet->choice;
	struct hours hours;
	int minute = cabinet->schedule.minute, timed = find_timed(cabinet, &hours);
	int was = choice->preset;

	if (!find(presets, overrides->preset) && !cabinet->book->rules[0][0]->provisional)
		overrides->preset = 0;
	if (minute && overrides->meanwhile_at &&
	    (!timed || schedule_has_passed(overrides->meanwhile_at, &hours, minute)))
		overrides->meanwhile_at = overrides->meanwhile_preset = 0;
	if (!timed)
		choice->preset = find(presets, overrides->preset);
	else
		choice->preset = overrides->meanwhile_at
					 ? find(presets, overrides->meanwhile_preset)
					 : timed;
	choice->until = timed && choice->preset != find(presets, overrides->preset)
				? hours_change(&hours, minute, LAST_MINUTE)
				: 0;
	cabinet->rules = cabinet->book->rules[choice->preset][0];
	return choice->preset != was;
}

bool choice_is_applied(const struct cabinet *cabinet, int of_pad)
{
	return cabinet->game.rules == cabinet->book->rules[cabinet->choice.preset][of_pad];
}

int choice_game(const struct cabinet *cabinet, int of_pad)
{
	const struct numbers *games = &cabinet->book->rules[cabinet->choice.preset][of_pad]->games;

	return numbers_find(games, cabinet->choice.game) < 0 ? games->item[0]
							     : cabinet->choice.game;
}

void choice_apply(struct cabinet *cabinet, int of_pad)
{
	struct choice *choice = &cabinet->choice;
	int id = choice_game(cabinet, of_pad);

	cabinet->game.rules = cabinet->book->rules[choice->preset][of_pad];
	game_select(&cabinet->game, game_types[id], id, cabinet->now);
	cabinet->game.resume_round = resume_round(&cabinet->records.overrides, &cabinet->game);
	preset_label(cabinet->book->presets, choice->preset, of_pad, choice->label);
	rulebook_scoreboard(cabinet->book, choice->preset, of_pad, id, choice->scoreboard);
}
