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

static void set_pair(struct options *parts, char *text, enum option_id first, enum option_id second)
{
	snprintf(parts->value[first], sizeof(parts->value[0]), "%s", strsep(&text, ":"));
	if (text)
		snprintf(parts->value[second], sizeof(parts->value[0]), "%s", text);
}

/* As Mosquitto's clients do, for which # ? and % are ordinary characters of a password. */
static bool split_url(const char *url, struct options *parts)
{
	const char *start = strstr(url, "://");
	char text[sizeof(parts->value[0])], *host = text;

	if (!start)
		return false;
	snprintf(text, sizeof(text), "%.*s", (int)strcspn(start + 3, "/"), start + 3);
	if (strchr(text, '@'))
		set_pair(parts, strsep(&host, "@"), OPTION_USER, OPTION_PASSWORD);
	set_pair(parts, host, OPTION_HOST, OPTION_PORT);
	return option(parts, OPTION_HOST);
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

static void unescape(char *text)
{
	char *plain = curl_easy_unescape(NULL, text, 0, NULL);

	if (plain)
		strcpy(text, plain);
	curl_free(plain);
}

static int prepare_proxy(struct mosquitto *client, const char *url)
{
	static struct options proxy;

	if (!split_url(url, &proxy))
		return MOSQ_ERR_INVAL;
	unescape(proxy.value[OPTION_USER]);
	unescape(proxy.value[OPTION_PASSWORD]);
	return mosquitto_socks5_set(client, option(&proxy, OPTION_HOST),
				    number(&proxy, OPTION_PORT, 1080), option(&proxy, OPTION_USER),
				    option(&proxy, OPTION_PASSWORD));
}

int connect_prepare(struct mosquitto *client, const struct options *options)
{
	int error = mosquitto_username_pw_set(client, option(options, OPTION_USER),
					      option(options, OPTION_PASSWORD));
	int keepalive = number(options, OPTION_KEEPALIVE, 0);

	if ((unsigned)number(options, OPTION_PORT, 0) > UINT16_MAX || (keepalive && keepalive < 5))
		return MOSQ_ERR_INVAL;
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
