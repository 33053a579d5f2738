#include <ctype.h>
#include <string.h>

#include "config/schema/kinds.h"
#include "config/schema/marks.h"
#include "config/syntax/characters.h"
#include "config/syntax/words.h"

/* `after_word` is true if the value so far is the key's word, such as "none". */
static enum ini_meaning in_text(const struct key *key, const struct ini_mark *mark, bool after_word)
{
	enum ini_meaning meaning = ini_mark_in_text(mark);

	/* "none;why" and "a.wav ;why" are not names, but a password may hold anything. */
	if (!key->secret && mark->sign == ';' &&
	    (after_word || (mark->gap && isalpha((unsigned char)*mark->after))))
		return INI_COMMENT;
	return after_word && meaning == INI_VALUE ? INI_UNCLEAR : meaning;
}

static bool resembles_choice(const struct key *key, const char *word)
{
	for (int i = 0; key->choice && key->choice(i); i++) {
		if (word_distance(word, key->choice(i)) <= 2)
			return true;
	}
	return false;
}

/* Copies the text between the next run of marks and the one after it, and advances `text`. */
static const char *next_piece(const char **text, char piece[INI_SETTING_LIMIT + 1])
{
	const char *start = *text + strspn(*text, ";#");

	*text = start + strcspn(start, ";#");
	snprintf(piece, INI_SETTING_LIMIT + 1, "%.*s", (int)(*text - start), start);
	return trim_blanks(piece);
}

/* Returns whether some piece of `text` is a number, or is valid in the key's list. */
static bool has_item(const struct key *key, const char *text)
{
	char copy[INI_SETTING_LIMIT + 1];

	while (*text) {
		const char *piece = next_piece(&text, copy);

		if (*piece && !(key->word && same_word(piece, key->word)) &&
		    (!piece[strspn(piece, "0123456789")] || key_accepts(key, piece)))
			return true;
	}
	return false;
}

/* `next` is the text between this mark and the following one. */
static enum ini_meaning in_list(const struct key *key, const struct ini_mark *mark,
				const char *next)
{
	bool more = has_item(key, mark->after);

	/* Commas show how the owner writes a list, so "3, 1 ; 4, 2" ends in a comment. */
	if (strchr(mark->before, ','))
		return more && !mark->gap ? INI_UNCLEAR : INI_COMMENT;
	if (mark->gap)
		return more && !strchr(next, ',') ? INI_UNCLEAR : INI_COMMENT;
	/* A mistyped item must be reported. It must not become a comment. */
	if (more || isdigit((unsigned char)*next) || resembles_choice(key, next) ||
	    (*next && strchr(mark->before, ';')))
		return mark->sign == ';' ? INI_VALUE : INI_UNCLEAR;
	return INI_COMMENT;
}

enum ini_meaning key_mark_meaning(const struct key *key, const struct ini_mark *mark)
{
	char piece[INI_SETTING_LIMIT + 1], joined[2 * INI_SETTING_LIMIT + 2];
	const char *rest = mark->after, *next = next_piece(&rest, piece);
	bool after_word = key->word && same_word(mark->before, key->word);

	if (key->kind->is_literal)
		return in_text(key, mark, after_word);
	if (after_word)
		return INI_COMMENT;
	/* This is for "color = #ff8000". */
	if (!*mark->before)
		return mark->sign == '#' && isalnum((unsigned char)*mark->after) ? INI_VALUE
										 : INI_COMMENT;
	snprintf(joined, sizeof(joined), "%s %s", mark->before, next);
	/* In "GPIO4;active-low" and "host;1883", the rest could belong to the value. */
	if ((key->kind->is_pins || key->kind == &kind_broker) && !mark->gap && *next &&
	    key_accepts(key, joined))
		return INI_UNCLEAR;
	return key->kind->is_list ? in_list(key, mark, next) : INI_COMMENT;
}
