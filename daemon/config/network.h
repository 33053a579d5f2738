/* The settings of simon-web and simon-mqtt. simond only checks them. */
#pragma once

#include "core/notice.h"

#define MQTT_PORT 1883
#define MQTT_TLS_PORT 8883

struct address {
	char host[128]; /* empty if no address is set */
	int port;
	bool tls;
};

struct web_settings {
	struct address listen;
	char secret[128];
	bool links;
	char callback[NOTICE_CHANGE][256]; /* a URL for each type of event except `change` */
};

struct mqtt_settings {
	struct address broker;
	char user[128], password[256];
	char ca_file[256], cert_file[256], key_file[256];
	char name[65]; /* if empty, the host name is used */
	bool commands, discovery;
};
