/* Decides whether a request may use its route, from its secret and the settings. */
#pragma once

#include "tools/web/http.h"
#include "tools/web/peer.h"

/* Returns why a request is forbidden whatever secret it has, or NULL if it is not. */
const char *admission_why_forbidden(const struct web_settings *settings, const struct peer *peer);
/* Returns the role that a request's secret has under the present settings. */
enum role admission_role(const struct web_settings *settings, const struct peer *peer,
			 const char *path);
/* Returns the time at which to answer the request, or NEVER to refuse it. */
usec_t admission_time(struct http *http, const struct peer *peer, const char *path);
/*
 * Returns the HTTP code that refuses a request, and sets `why`. Returns 0 if it has access. A
 * request is checked before its body and again after it, since the secrets may change meanwhile.
 */
unsigned admission_check(const struct http *http, const struct peer *peer, const char *path,
			 const char **why);
