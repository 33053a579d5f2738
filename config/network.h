/* The settings of simon-web, simon-mqtt and simon-wifi. simond only checks them. */
#pragma once

#include "common/text.h"
#include "core/notice.h"

#define MQTT_PORT 1883
#define MQTT_TLS_PORT 8883

struct address {
	char host[128]; /* empty if no address is set */
	int port;
	bool tls;
};

/* The card image's own Wi-Fi network, on which simon-web serves the console. */
#define HOTSPOT_ADDRESS "192.168.4.1"
#define HOTSPOT_PORT 80

struct hotspot_settings {
	char password[64]; /* empty if the hotspot is off */
	bool always;
};

#define LANGUAGE_SIZE 8

/* The screen for the public */
struct show_settings {
	bool on;
	char language[2][LANGUAGE_SIZE]; /* the second may be empty */
	char title[129];
};

struct web_settings {
	struct address listen;
	char secret[128], admin_secret[128];
	bool links;
	struct show_settings show;
	char callback[NOTICE_CHANGE][256]; /* a URL for each type of event except `change` */
	struct hotspot_settings hotspot; /* must be last: an error in [web] clears all before it */
};

static inline bool web_has_secret(const struct web_settings *web)
{
	return *web->secret || *web->admin_secret;
}

/* Returns whether a secret is set, and is short enough to be guessed. */
static inline bool web_secret_is_short(const char *secret)
{
	return *secret && text_length(secret) < 8;
}

struct mqtt_settings {
	struct address broker;
	char user[128], password[256];
	char ca_file[256], cert_file[256], key_file[256];
	char name[65]; /* if empty, the host name is used */
	bool commands, discovery, show_key;
};
