#include <arpa/inet.h>
#include <fnmatch.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

#include "config/network.h"
#include "tools/web/access.h"

/* Each wrong secret adds this penalty. Answers are delayed only beyond FREE_GUESSES penalties. */
#define GUESS_PENALTY MS(500)
#define FREE_GUESSES 5
#define MAX_WAIT SECONDS(5)

const char *access_link_secret(const char *path, size_t *length)
{
	const char *secret = path + strlen(LINK_PREFIX), *slash = strrchr(secret, '/');

	*length = slash ? (size_t)(slash - secret) : 0;
	return secret;
}

static unsigned hash(const struct sockaddr *client)
{
	const struct sockaddr_in6 *v6 = (const void *)client;
	const struct sockaddr_in *v4 = (const void *)client;

	return client->sa_family == AF_INET ? ntohl(v4->sin_addr.s_addr)
					    : v6->sin6_addr.s6_addr[15];
}

/* Notes a wrong secret. Returns false if it was tried lately, as by a poller with an old secret. */
static bool is_new_guess(struct guesses *guesses, const char *wrong, size_t length)
{
	for (int i = 0; i < LENGTH(guesses->recent); i++) {
		if (secret_matches(guesses->recent[i], wrong, length))
			return false;
	}
	snprintf(guesses->recent[guesses->count++ % LENGTH(guesses->recent)],
		 sizeof(guesses->recent[0]), "%.*s", (int)length, wrong);
	return true;
}

usec_t access_answer_time(struct guesses *guesses, const struct sockaddr *client, const char *wrong,
			  size_t length, usec_t now)
{
	usec_t *penalty_until =
		&guesses->penalty_until[hash(client) % LENGTH(guesses->penalty_until)];
	usec_t answer_time = *penalty_until - FREE_GUESSES * GUESS_PENALTY;

	/* A guess that is turned away must not be noted, or sending it again would be free. */
	if (answer_time > now + MAX_WAIT)
		return NEVER;
	if (wrong && is_new_guess(guesses, wrong, length))
		*penalty_until = MAX(*penalty_until, now) + GUESS_PENALTY;
	return answer_time;
}

bool access_same_origin(const char *origin, const char *host)
{
	const char *authority = origin ? strstr(origin, "://") : NULL;

	return !origin || (authority && host && strcasecmp(authority + strlen("://"), host) == 0);
}

bool access_local_host(const char *host)
{
	static const char pattern[] =
		"@(+([0-9.])|\\[*]|+([!.:])|*.local|*.lan|*.home.arpa|*.internal)"
		"?(:+([0-9]))";

	/* The length is limited because extended patterns are slow on long text. */
	return !host ||
	       (strlen(host) < 100 && fnmatch(pattern, host, FNM_EXTMATCH | FNM_CASEFOLD) == 0);
}

bool access_on_hotspot(const struct sockaddr *client)
{
	const struct sockaddr_in *v4 = (const void *)client;

	return client->sa_family == AF_INET &&
	       ntohl(v4->sin_addr.s_addr) >> 8 == inet_network(HOTSPOT_ADDRESS) >> 8;
}
