/* Parsers and printers for text: names, paths and secrets. No error here quotes the value. */
#include <string.h>

#include "config/schema/kinds.h"
#include "config/syntax/characters.h"
#include "config/syntax/ini.h"
#include "config/syntax/words.h"

/* The secret that the manual and the examples show. */
#define PLACEHOLDER "choose-your-own"

static bool parse_text(const struct key *key, const char *text, void *field, char *why)
{
	if (strlen(text) >= key->size)
		return refuse(why, "%s is too long; write at most %zu bytes", key->name,
			      key->size - 1);
	if (strchr(text, '\t'))
		return refuse(why, "%s holds a tab; type it again, with a space or nothing there",
			      key->name);
	if (!ini_quote(text))
		return refuse(why,
			      "%s holds both kinds of quotation mark before a ; or #; use only one",
			      key->name);
	strcpy(field, text);
	return true;
}

static void print_text(const struct key *key, const void *field, FILE *out)
{
	const char *quote = ini_quote(field);

	fprintf(out, "%s%s%s", quote, (const char *)field, quote);
}

/* Refuses a word such as "off" where only "none" turns the setting off. */
static bool check_not_off(const struct key *key, const char *text, char *why)
{
	static const char *const words[] = { "no", "off", "false", "disabled" };

	for (int i = 0; key->word && same_word(key->word, "none") && i < LENGTH(words); i++) {
		if (same_word(text, words[i]))
			return refuse(why, "that word does not turn %s off; write none", key->name);
	}
	return true;
}

/* Checks text that must match what a person types, or what another program has. */
static bool check_exact(const struct key *key, const char *text, char *why)
{
	int length;

	for (const char *at = text; *at; at += length) {
		char plain = plain_character(at, &length);

		if (!plain || (plain == ' ' && *at != ' '))
			return refuse(why,
				      "%s holds an invisible character or a special space, as "
				      "pasted text can; type it again by hand",
				      key->name);
	}
	/* HTTP drops these spaces, so nobody could sign in. */
	if (strcmp(key->section, "web") == 0 && (*text == ' ' || text[strlen(text) - 1] == ' '))
		return refuse(why, "%s has a space at its start or end; remove it", key->name);
	if (key->secret && same_word(text, PLACEHOLDER))
		return refuse(why,
			      "%s is the example from the manual, which anyone can read; write "
			      "one of your own",
			      key->name);
	return check_not_off(key, text, why);
}

/* WPA takes 8 to 63 printable ASCII characters. */
static bool parse_passphrase(const struct key *key, const char *text, void *field, char *why)
{
	for (const char *at = text; *at; at++) {
		if ((unsigned char)*at > '~')
			return refuse(why,
				      "some phones cannot join with an accent or a curly quote in "
				      "the password; use only a to z, digits and plain signs");
	}
	if (strlen(text) < 8 || strlen(text) >= key->size)
		return refuse(why,
			      "the password is too short or too long; write 8 to 63 characters");
	return parse_text(key, text, field, why);
}

const struct kind kind_passphrase = { parse_passphrase, print_text, check_exact,
				      .is_literal = true };
const struct kind kind_text = { parse_text, print_text, check_exact, .is_literal = true };
const struct kind kind_label = { parse_text, print_text, .is_literal = true };
const struct kind kind_path = { parse_text, print_text, check_not_off, .is_literal = true };
const struct kind kind_device = { parse_text, print_text, check_not_off };
