/* What is published, and what is done with each message, while there is a broker. */
#pragma once

#include <mosquitto.h>

#include "daemon/config/network.h"
#include "tools/client/link.h"

#define TOPIC_SIZE 128

struct bridge {
	const struct mqtt_settings *settings;
	const char *name;
	struct link link;
	struct mosquitto *client; /* NULL until the broker has accepted it */

	bool online;	     /* as last published */
	bool status_stale;   /* the retained status */
	int echoes_expected; /* of our own availability */
	bool clash_logged;
	char *status; /* as last published */
};

const char *bridge_topic(const struct bridge *bridge, const char *leaf, char topic[TOPIC_SIZE]);
/* With the client that has connected, or NULL when it is gone. */
void bridge_set_client(struct bridge *bridge, struct mosquitto *client);
/* As a link's `heard`. */
void bridge_on_event(void *context, const json_t *event);
void bridge_receive(struct bridge *bridge, const struct mosquitto_message *message);
/* After any of those: brings the retained topics up to date. */
void bridge_publish_changes(struct bridge *bridge);
