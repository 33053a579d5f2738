#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/mqtt/connect.h"

#define KEEPALIVE_SECONDS 15

static int number(const struct options *options, enum option_id which, int usual)
{
	return option(options, which) ? (int)strtol(option(options, which), NULL, 10) : usual;
}

/* Into the host, port, user and password of `parts`. */
static bool split_url(const char *text, struct options *parts)
{
	static const struct {
		CURLUPart part;
		enum option_id option;
	} places[] = { { CURLUPART_HOST, OPTION_HOST },
		       { CURLUPART_PORT, OPTION_PORT },
		       { CURLUPART_USER, OPTION_USER },
		       { CURLUPART_PASSWORD, OPTION_PASSWORD } };
	CURLU *url = curl_url();
	bool good = curl_url_set(url, CURLUPART_URL, text, CURLU_NON_SUPPORT_SCHEME) == CURLUE_OK;

	for (int i = 0; good && i < LENGTH(places); i++) {
		char *part = NULL;

		if (curl_url_get(url, places[i].part, &part, CURLU_URLDECODE) == CURLUE_OK)
			snprintf(parts->value[places[i].option], sizeof(parts->value[0]), "%s",
				 part);
		curl_free(part);
	}
	curl_url_cleanup(url);
	return good;
}

bool connect_expand_url(struct options *options)
{
	const char *url = option(options, OPTION_URL);

	if (url && strncasecmp(url, "mqtts:", strlen("mqtts:")) == 0)
		strcpy(options->value[OPTION_OS_CERTS], "yes");
	return !url || split_url(url, options);
}

static bool has_own_authority(const struct options *options)
{
	return option(options, OPTION_CAFILE) || option(options, OPTION_CAPATH);
}

static bool uses_tls(const struct options *options)
{
	return has_own_authority(options) || option(options, OPTION_OS_CERTS) ||
	       option(options, OPTION_PSK) || number(options, OPTION_PORT, 0) == 8883;
}

static int prepare_tls(struct mosquitto *client, const struct options *options)
{
	static const struct {
		enum option_id ours;
		enum mosq_opt_t theirs;
	} strings[] = { { OPTION_KEYFORM, MOSQ_OPT_TLS_KEYFORM },
			{ OPTION_ENGINE, MOSQ_OPT_TLS_ENGINE },
			{ OPTION_ENGINE_PASS, MOSQ_OPT_TLS_ENGINE_KPASS_SHA1 },
			{ OPTION_ALPN, MOSQ_OPT_TLS_ALPN } };
	const char *capath =
		has_own_authority(options) ? option(options, OPTION_CAPATH) : "/etc/ssl/certs";
	int error = 0;

	for (int i = 0; i < LENGTH(strings) && !error; i++) {
		if (option(options, strings[i].ours))
			error = mosquitto_string_option(client, strings[i].theirs,
							option(options, strings[i].ours));
	}
	if (!error && option(options, OPTION_PSK))
		error = mosquitto_tls_psk_set(client, option(options, OPTION_PSK),
					      option(options, OPTION_PSK_IDENTITY), NULL);
	else if (!error)
		error = mosquitto_tls_set(client, option(options, OPTION_CAFILE), capath,
					  option(options, OPTION_CERT), option(options, OPTION_KEY),
					  NULL);
	mosquitto_int_option(client, MOSQ_OPT_TLS_USE_OS_CERTS,
			     option(options, OPTION_OS_CERTS) != NULL);
	mosquitto_tls_insecure_set(client, option(options, OPTION_INSECURE));
	return error ? error
		     : mosquitto_tls_opts_set(client, 1, option(options, OPTION_TLS_VERSION),
					      option(options, OPTION_CIPHERS));
}

static int prepare_proxy(struct mosquitto *client, const char *url)
{
	static struct options proxy;

	if (!split_url(url, &proxy))
		return MOSQ_ERR_INVAL;
	return mosquitto_socks5_set(client, option(&proxy, OPTION_HOST),
				    number(&proxy, OPTION_PORT, 1080), option(&proxy, OPTION_USER),
				    option(&proxy, OPTION_PASSWORD));
}

int connect_prepare(struct mosquitto *client, const struct options *options)
{
	int error = mosquitto_username_pw_set(client, option(options, OPTION_USER),
					      option(options, OPTION_PASSWORD));

	mosquitto_int_option(client, MOSQ_OPT_TCP_NODELAY, !option(options, OPTION_UNIX));
	mosquitto_int_option(client, MOSQ_OPT_SEND_MAXIMUM, number(options, OPTION_INFLIGHT, 20));
	if (!error && option(options, OPTION_PROXY))
		error = prepare_proxy(client, option(options, OPTION_PROXY));
	return error || !uses_tls(options) ? error : prepare_tls(client, options);
}

int connect_begin(struct mosquitto *client, const struct options *options)
{
	const char *socket = option(options, OPTION_UNIX);
	int port = number(options, OPTION_PORT, uses_tls(options) ? 8883 : 1883);

	return mosquitto_connect_bind(
		client, socket ? socket : option(options, OPTION_HOST), socket ? 0 : port,
		number(options, OPTION_KEEPALIVE, KEEPALIVE_SECONDS), option(options, OPTION_BIND));
}
