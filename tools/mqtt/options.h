/* How to reach the broker: from [mqtt] in simon.ini, or from a simon-mqtt.conf. */
#pragma once

#include "core/base.h"

enum option_id {
	OPTION_HOST,
	OPTION_PORT,
	OPTION_UNIX,
	OPTION_URL,
	OPTION_USER,
	OPTION_PASSWORD,
	OPTION_ID,
	OPTION_ID_PREFIX,
	OPTION_KEEPALIVE,
	OPTION_BIND,
	OPTION_VERSION,
	OPTION_INFLIGHT,
	OPTION_PROXY,
	OPTION_CAFILE,
	OPTION_CAPATH,
	OPTION_CERT,
	OPTION_KEY,
	OPTION_KEYFORM,
	OPTION_CIPHERS,
	OPTION_TLS_VERSION,
	OPTION_ALPN,
	OPTION_ENGINE,
	OPTION_ENGINE_PASS,
	OPTION_PSK,
	OPTION_PSK_IDENTITY,
	OPTION_NAME,
	/* These take no value. */
	OPTION_INSECURE,
	OPTION_OS_CERTS,
	OPTION_NODELAY,
	OPTION_COMMANDS,
	OPTION_DISCOVERY,
	OPTION_COUNT,
};

struct options {
	char value[OPTION_COUNT][1024]; /* empty if it is not given */
};

/* With a NULL `path`, from the usual places. Logs errors. With no broker, the host stays empty. */
bool options_read(struct options *options, const char *path);

static inline const char *option(const struct options *options, enum option_id which)
{
	return *options->value[which] ? options->value[which] : NULL;
}
