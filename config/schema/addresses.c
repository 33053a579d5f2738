/*
 * Parsers for network addresses, URLs and topics. Errors never quote a URL: it may hold a secret.
 */
#include <arpa/inet.h>
#include <string.h>

#include "config/schema/kinds.h"
#include "config/syntax/words.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

static bool skip_prefix(const char **text, const char *prefix)
{
	bool found = strncasecmp(*text, prefix, strlen(prefix)) == 0;

	*text += found ? strlen(prefix) : 0;
	return found;
}

/* Parses HOST or [IPV6], with an optional port. With no port, address->port is -1. */
static bool scan_address(const char *text, struct address *address)
{
	bool bracketed = skip_prefix(&text, "[");
	size_t length = strspn(text, bracketed ? NAME_CHARACTERS ":" : NAME_CHARACTERS);
	int64_t port = -1;

	if (!length || length >= sizeof(address->host))
		return false;
	memcpy(address->host, text, length);
	text += length;
	if (bracketed && !skip_prefix(&text, "]"))
		return false;
	if ((skip_prefix(&text, ":") || skip_prefix(&text, " ")) && (port = scan_number(&text)) < 0)
		return false;
	address->port = (int)MIN(port, INT32_MAX);
	return !*text && port <= UINT16_MAX;
}

static bool parse_listen(const struct key *key, const char *text, void *field, char *why)
{
	struct address *address = field;
	bool good = scan_address(text, address) && address->port >= 0;
	struct in6_addr number;

	if (same_word(address->host, "localhost"))
		strcpy(address->host, "127.0.0.1");
	return (good && (inet_pton(AF_INET, address->host, &number) ||
			 inet_pton(AF_INET6, address->host, &number))) ||
	       refuse(why, "listen needs an address and a port; write 0.0.0.0:8080 to listen on "
			   "every network");
}

static bool parse_broker(const struct key *key, const char *text, void *field, char *why)
{
	struct address *address = field;

	address->tls = !skip_prefix(&text, "mqtt://") && skip_prefix(&text, "mqtts://");
	if (!scan_address(text, address) || !address->port)
		return refuse(
			why,
			"the value is not a broker's address; write HOST, HOST:PORT, mqtts://HOST");
	return true;
}

static void print_address(const struct key *key, const void *field, FILE *out)
{
	const struct address *address = field;
	bool v6 = strchr(address->host, ':');

	fprintf(out, "%s%s%s%s:%d", address->tls ? "mqtts://" : "", v6 ? "[" : "", address->host,
		v6 ? "]" : "", address->port);
}

static bool parse_url(const struct key *key, const char *text, void *field, char *why)
{
	const char *rest = text;

	if (!(skip_prefix(&rest, "http://") || skip_prefix(&rest, "https://")) || !*rest ||
	    strchr(rest, ' '))
		return refuse(why,
			      "%s needs a URL; begin it with http://, and write a space as %%20",
			      key->name);
	return kind_text.parse(key, text, field, why);
}

static bool check_url(const struct key *key, const char *text, char *why)
{
	if (strchr(text, '#'))
		return refuse(why, "the part of a URL after # is never sent; write %%23 for the #, "
				   "or remove that part");
	return kind_text.check(key, text, why);
}

static bool parse_topic(const struct key *key, const char *text, void *field, char *why)
{
	if (text[strspn(text, NAME_CHARACTERS)])
		return refuse(why,
			      "'%.60s' cannot be part of a topic; use letters, digits, and . _ -",
			      text);
	return kind_text.parse(key, text, field, why);
}

static void print_text(const struct key *key, const void *field, FILE *out)
{
	kind_text.print(key, field, out);
}

const struct kind kind_listen = { parse_listen, print_address };
const struct kind kind_broker = { parse_broker, print_address };
const struct kind kind_url = { parse_url, print_text, check_url, .is_literal = true };
const struct kind kind_topic = { parse_topic, print_text };
