#include <string.h>

#include "core/presets.h"

_Static_assert(2 * (size_t)PRESET_NAME_LIMIT + sizeof(LABEL_JOINT) <= PRESET_LABEL_SIZE,
	       "a label must hold two names");

struct hours preset_hours(const struct presets *presets, int preset)
{
	struct hours hours = { .usual.given = true };

	FOR_EACH_BIT(day, presets->days[preset] ? presets->days[preset] : FIRST_BITS(WEEKDAYS))
		hours.weekday[day] = presets->hours[preset];
	return hours;
}

void preset_label(const struct presets *presets, int preset, int of_pad,
		  char label[PRESET_LABEL_SIZE])
{
	memset(label, 0, PRESET_LABEL_SIZE);
	if (preset && of_pad && preset != of_pad)
		strcat(strcpy(label, presets->name[preset]), LABEL_JOINT);
	strcat(label, preset_name(presets, of_pad ? of_pad : preset));
}

void rulebook_scoreboard(const struct rulebook *book, int preset, int of_pad, int game,
			 char label[PRESET_LABEL_SIZE])
{
	const int fewest_first[][2] = {
		{ 0, 0 }, { 0, of_pad }, { preset, 0 }, { preset, of_pad }
	};
	const struct game_settings *settings = &book->rules[preset][of_pad]->settings[game];
	const int(*pair)[2] = fewest_first;

	while (memcmp(&book->rules[(*pair)[0]][(*pair)[1]]->settings[game], settings,
		      sizeof(*settings)) != 0)
		pair++;
	preset_label(book->presets, (*pair)[0], (*pair)[1], label);
}

bool rulebook_has_price(const struct rulebook *book)
{
	bool has_price = false;

	for (int preset = 0; preset <= book->presets->count; preset++)
		has_price |= book->rules[preset][0]->coins_per_game > 0;
	return has_price;
}
