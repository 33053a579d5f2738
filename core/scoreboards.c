#include <string.h>

#include "core/scoreboards.h"

const struct scoreboard *scoreboards_find(const struct scoreboards *boards, int game,
					  const char *preset, bool is_brought)
{
	FOR_EACH_SCOREBOARD(board, boards) {
		if (board->game == game && board->is_brought == is_brought &&
		    strcmp(board->preset, preset) == 0)
			return board;
	}
	return NULL;
}

static struct scoreboard *find_room(struct scoreboards *boards)
{
	struct scoreboard *oldest = NULL;

	for (struct scoreboard *board = boards->item; board < boards->item + MAX_SCOREBOARDS;
	     board++) {
		if (!board->preset[0])
			return board;
		if (!oldest || strcmp(oldest->preset, NORMAL) == 0 ||
		    (strcmp(board->preset, NORMAL) != 0 &&
		     board->top[TOP_TODAY].began < oldest->top[TOP_TODAY].began))
			oldest = board;
	}
	return oldest;
}

struct scoreboard *scoreboards_get(struct scoreboards *boards, int game, const char *preset,
				   bool is_brought)
{
	struct scoreboard *board =
		(struct scoreboard *)scoreboards_find(boards, game, preset, is_brought);

	if (board)
		return board;
	board = find_room(boards);
	*board = (struct scoreboard){ .game = game, .is_brought = is_brought };
	strncat(board->preset, preset, sizeof(board->preset) - 1);
	return board;
}

/* Returns a negative number if `a` is the better game, and 0 if they are as good as each other. */
static int rank(struct placing a, struct placing b)
{
	if (a.score != b.score)
		return b.score - a.score;
	if (a.mistakes != b.mistakes)
		return a.mistakes - b.mistakes;
	return (a.seconds > b.seconds) - (a.seconds < b.seconds);
}

int top_enter(struct top *top, int64_t began, struct placing placing)
{
	int place = TOP_PLACES;

	if (!placing.score)
		return 0;
	if (top->began != began)
		*top = (struct top){ began };
	for (; place && rank(placing, top->place[place - 1]) < 0; place--) {
		if (place < TOP_PLACES)
			top->place[place] = top->place[place - 1];
	}
	if (place == TOP_PLACES)
		return 0;
	top->place[place] = placing;
	return place + 1;
}

/* Takes one game like this off the list, if it has one. */
static void remove_placing(struct top *top, struct placing placing)
{
	for (int place = 0; place < TOP_PLACES; place++) {
		if (rank(placing, top->place[place]) == 0 &&
		    placing.minute == top->place[place].minute) {
			memmove(&top->place[place], &top->place[place + 1],
				(size_t)(TOP_PLACES - 1 - place) * sizeof(placing));
			top->place[TOP_PLACES - 1] = (struct placing){ 0 };
			return;
		}
	}
}

/* The games of `more` count as the earlier ones. Of two different days or months, the later stays.
 */
static void combine_tops(struct top *top, enum combining how, const struct top *more)
{
	struct top rest = *top;

	if (!more->place[0].score || (top->place[0].score && top->began > more->began))
		return;
	for (int i = 0; how != COMBINE_ADD && top->began == more->began && i < TOP_PLACES; i++)
		remove_placing(&rest, more->place[i]);
	*top = how == COMBINE_SUBTRACT ? rest : *more;
	for (int i = 0; how != COMBINE_SUBTRACT && rest.began == more->began && i < TOP_PLACES; i++)
		top_enter(top, more->began, rest.place[i]);
}

struct top scoreboards_top(const struct scoreboards *boards, int game, const char *preset,
			   enum top_kind kind, int64_t began)
{
	struct top top = { began };

	for (int is_brought = 0; is_brought <= 1; is_brought++) {
		const struct scoreboard *board = scoreboards_find(boards, game, preset, is_brought);

		if (board && board->top[kind].began == began)
			combine_tops(&top, COMBINE_ADD, &board->top[kind]);
	}
	return top;
}

static int32_t combine_counts(int32_t count, enum combining how, int32_t more)
{
	if (how == COMBINE_ADD)
		return (int32_t)MIN((int64_t)count + more, INT32_MAX);
	return how == COMBINE_UNION ? MAX(count, more) : MAX(count - more, 0);
}

void scoreboards_combine_one(struct scoreboards *boards, enum combining how,
			     const struct scoreboard *more)
{
	struct scoreboard *board =
		scoreboards_get(boards, more->game, more->preset, more->is_brought);

	for (int score = 0; score <= MAX_STEPS; score++)
		board->scores[score] =
			combine_counts(board->scores[score], how, more->scores[score]);
	for (int kind = 0; kind < TOP_KINDS; kind++)
		combine_tops(&board->top[kind], how, &more->top[kind]);
}

void scoreboards_combine(struct scoreboards *boards, enum combining how,
			 const struct scoreboards *more)
{
	FOR_EACH_SCOREBOARD(board, more)
		scoreboards_combine_one(boards, how, board);
}

static bool label_has(const char *label, const char *preset)
{
	const char *joint = strstr(label, LABEL_JOINT);
	size_t length = joint ? (size_t)(joint - label) : strlen(label);

	return (length == strlen(preset) && strncmp(label, preset, length) == 0) ||
	       (joint && strcmp(joint + strlen(LABEL_JOINT), preset) == 0);
}

void scoreboards_remove(struct scoreboards *boards, const char *preset)
{
	int kept = 0;

	FOR_EACH_SCOREBOARD(board, boards) {
		if (!label_has(board->preset, preset))
			boards->item[kept++] = *board;
	}
	memset(boards->item + kept, 0, (size_t)(MAX_SCOREBOARDS - kept) * sizeof(*boards->item));
}

void scoreboards_clear_tops(struct scoreboards *boards)
{
	FOR_EACH_SCOREBOARD(board, boards)
		memset(board->top, 0, sizeof(board->top));
}
