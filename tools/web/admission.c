#include <string.h>

#include "common/clock.h"
#include "tools/web/admission.h"

#define BEARER "Bearer "

static const struct sockaddr *client_of(const struct peer *peer)
{
	return MHD_get_connection_info(peer->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
		->client_addr;
}

const char *admission_why_forbidden(const struct web_settings *settings, const struct peer *peer)
{
	const char *host = peer_header(peer, "Host");
	enum access access = peer->route->access;

	if (access == ACCESS_ADMIN && !*settings->admin_secret)
		return "settings cannot be changed from the network; set [web] admin_secret";
	if (access == ACCESS_LINK && !(settings->links && *settings->secret))
		return "links are off; set [web] links and secret";
	if (access == ACCESS_SHOW)
		return settings->show.on ? NULL
					 : "the screen for the public is off; set [web] show = yes";
	/* No other site knows the secret, so with one a proxy may change the Host header. */
	if (access == ACCESS_ANYONE || web_has_secret(settings))
		return NULL;
	if (!access_same_origin(peer_header(peer, "Origin"), host))
		return "the request came from another web site; use the cabinet's own page, or set "
		       "[web] secret";
	if (access != ACCESS_WATCH)
		return "the console is read-only; set [web] secret";
	return access_local_host(host)
		       ? NULL
		       : "that host name is not local; use the IP address, or set [web] secret";
}

/* Returns the secret that a request has, and sets its length. Returns NULL if it has none. */
static const char *given_secret(const struct peer *peer, const char *path, size_t *length)
{
	const char *authorization = peer_header(peer, "Authorization");

	if (peer->route->access == ACCESS_LINK)
		return access_link_secret(path, length);
	if (!authorization || strncasecmp(authorization, BEARER, strlen(BEARER)) != 0)
		return NULL;
	*length = strlen(authorization) - strlen(BEARER);
	return authorization + strlen(BEARER);
}

enum role admission_role(const struct web_settings *settings, const struct peer *peer,
			 const char *path)
{
	size_t length = 0;
	const char *given = given_secret(peer, path, &length);

	if (given && secret_matches(settings->admin_secret, given, length))
		return ROLE_ADMIN;
	return given && secret_matches(settings->secret, given, length) ? ROLE_OPERATOR
									: ROLE_PUBLIC;
}

static bool needs_secret(const struct web_settings *settings, const struct peer *peer)
{
	enum access access = peer->route->access;

	return access != ACCESS_ANYONE && access != ACCESS_SHOW && web_has_secret(settings);
}

usec_t admission_time(struct http *http, const struct peer *peer, const char *path)
{
	const struct web_settings *settings = http->console->settings;
	size_t length = 0;
	const char *given = given_secret(peer, path, &length);

	if (!given || !needs_secret(settings, peer))
		return 0;
	return access_answer_time(&http->guesses, client_of(peer),
				  admission_role(settings, peer, path) ? NULL : given, length,
				  clock_now());
}

unsigned admission_check(const struct http *http, const struct peer *peer, const char *path,
			 const char **why)
{
	const struct web_settings *settings = http->console->settings;
	enum role role = admission_role(settings, peer, path);

	*why = admission_why_forbidden(settings, peer);
	if (*why)
		return MHD_HTTP_FORBIDDEN;
	*why = peer->route->access == ACCESS_LINK
		       ? "the secret is wrong, or is not written as a URL needs it; copy the link "
			 "from the console"
		       : "the secret is missing or wrong";
	if (needs_secret(settings, peer) && role == ROLE_PUBLIC)
		return MHD_HTTP_UNAUTHORIZED;
	*why = "this needs admin_secret; sign in with that";
	return peer->route->access == ACCESS_ADMIN && role != ROLE_ADMIN ? MHD_HTTP_FORBIDDEN : 0;
}
