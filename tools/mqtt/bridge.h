/* Publishes the events and the status of the daemon, and handles messages from the broker. */
#pragma once

#include <mosquitto.h>

#include "config/network.h"
#include "protocol/channel.h"

#define TOPIC_SIZE 128

struct bridge {
	const struct mqtt_settings *settings;
	const char *name;
	struct channel channel;
	struct mosquitto *client; /* NULL until the broker has accepted the connection */

	bool online;		/* the availability that was last published */
	bool hides_pads;	/* a game on offer has a fixed answer */
	json_t *presets;	/* as last announced, or NULL if there has been none */
	bool status_stale;	/* the retained status may be out of date */
	int echoes_expected;	/* our own "online" messages that have not come back yet */
	int quiet_subscription; /* the id of a subscription that the broker may well deny */
	bool clash_logged;	/* another cabinet uses the same name */
	usec_t drained_at;	/* every message that is still to be read arrived after this */
	char *status;		/* the status that was last published */
};

/* Writes "simon/NAME/LEAF" to `topic`, and returns `topic`. */
const char *bridge_topic(const struct bridge *bridge, const char *leaf, char topic[TOPIC_SIZE]);
/* Call this with the client when it has connected, and with NULL when the connection is lost. */
void bridge_set_client(struct bridge *bridge, struct mosquitto *client);
/* Removes the cabinet from Home Assistant. Returns the message's id, or 0 with no connection. */
int bridge_withdraw(struct bridge *bridge);
/* Publishes an event from the daemon. */
void bridge_on_event(struct bridge *bridge, const json_t *event);
/* Handles a message from the broker. */
void bridge_receive(struct bridge *bridge, const struct mosquitto_message *message);
/* Updates the retained status and availability. Call it after each pass of the main loop. */
void bridge_publish_changes(struct bridge *bridge);
