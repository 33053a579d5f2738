#include <mqtt_protocol.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/log.h"
#include "protocol/public.h"
#include "tools/mqtt/bridge.h"
#include "tools/mqtt/payload.h"

#define QOS 1
#define DISCOVERY_PREFIX "homeassistant/"

const char *bridge_topic(const struct bridge *bridge, const char *leaf, char topic[TOPIC_SIZE])
{
	snprintf(topic, TOPIC_SIZE, "simon/%s/%s", bridge->name, leaf);
	return topic;
}

#define TOPIC(bridge, leaf) bridge_topic(bridge, leaf, (char[TOPIC_SIZE]){ 0 })

static void publish(struct bridge *bridge, const char *topic, const char *text, bool retain)
{
	if (bridge->client && text)
		mosquitto_publish(bridge->client, NULL, topic, (int)strlen(text), text, QOS,
				  retain);
}

/* Takes over a message from simond. Returns it without the answer, unless show_key is set. */
static json_t *screen(const struct bridge *bridge, json_t *message)
{
	json_t *shown = message, *records = json_object_get(message, "records");

	if (bridge->settings->show_key)
		return message;
	if (json_object_get(message, "phase")) {
		shown = public_status(message);
		json_decref(message);
	} else if (bridge->hides_pads) {
		/* This is the reply to `stats` or `records`, which count each pad's presses. */
		json_object_del(message, "buttons");
		json_object_del(records, "buttons");
		json_object_del(records, "resume_puzzle");
	}
	return shown;
}

static char *encode(const json_t *message)
{
	return json_dumps(message, JSON_COMPACT | JSON_REAL_PRECISION(6));
}

/* Publishes `message`, and releases the caller's reference to it. */
static void publish_json(struct bridge *bridge, const char *topic, json_t *message, bool retain)
{
	char *text = encode(message);

	publish(bridge, topic, text, retain);
	free(text);
	json_decref(message);
}

static void publish_availability(struct bridge *bridge)
{
	bridge->online = bridge->channel.up;
	bridge->echoes_expected += bridge->online;
	publish(bridge, TOPIC(bridge, "availability"), bridge->online ? "online" : "offline", true);
}

static const char *device_id(const struct bridge *bridge, char id[80])
{
	snprintf(id, 80, "simon_%s", bridge->name);
	for (char *dot = id; (dot = strchr(dot, '.'));)
		*dot = '_';
	return id;
}

static const char *discovery_topic(const struct bridge *bridge, char topic[TOPIC_SIZE])
{
	snprintf(topic, TOPIC_SIZE, DISCOVERY_PREFIX "device/%s/config",
		 device_id(bridge, (char[80]){ 0 }));
	return topic;
}

#define DISCOVERY_TOPIC(bridge) discovery_topic(bridge, (char[TOPIC_SIZE]){ 0 })

static void publish_discovery(struct bridge *bridge)
{
	publish_json(bridge, DISCOVERY_TOPIC(bridge),
		     payload_discovery(bridge->name, device_id(bridge, (char[80]){ 0 }),
				       bridge->settings->commands, bridge->presets),
		     true);
}

int bridge_withdraw(struct bridge *bridge)
{
	int id = 0;

	if (bridge->client)
		mosquitto_publish(bridge->client, &id, DISCOVERY_TOPIC(bridge), 0, NULL, QOS, true);
	return id;
}

void bridge_set_client(struct bridge *bridge, struct mosquitto *client)
{
	free(bridge->status);
	bridge->status = NULL;
	bridge->client = client;
	bridge->status_stale = true;
	bridge->echoes_expected = bridge->quiet_subscription = 0;
	bridge->online = false;
	if (!client)
		return;
	/*
	 * Retained commands are refused, so ask the broker to keep the retain flag. MQTT 3.1.1 has
	 * no such option: there, the flag is set only on a message that was stored before we
	 * subscribed.
	 */
	if (mosquitto_subscribe_v5(client, NULL, TOPIC(bridge, "command"), QOS,
				   MQTT_SUB_OPT_RETAIN_AS_PUBLISHED, NULL) != MOSQ_ERR_SUCCESS)
		mosquitto_subscribe(client, NULL, TOPIC(bridge, "command"), QOS);
	mosquitto_subscribe(client, NULL, TOPIC(bridge, "availability"), QOS);
	if (bridge->settings->discovery) {
		mosquitto_subscribe(client, NULL, DISCOVERY_PREFIX "status", QOS);
		publish_discovery(bridge);
	} else {
		/* If an earlier config left a message there, it now arrives, and is withdrawn. */
		mosquitto_subscribe(client, &bridge->quiet_subscription, DISCOVERY_TOPIC(bridge),
				    QOS);
	}
	if (!bridge->channel.up)
		publish_availability(bridge);
}

static void follow_presets(struct bridge *bridge, json_t *presets)
{
	if (!presets ||
	    (bridge->presets ? json_equal(presets, bridge->presets) : !json_array_size(presets)))
		return;
	json_decref(bridge->presets);
	bridge->presets = json_incref(presets);
	if (bridge->settings->discovery)
		publish_discovery(bridge);
}

void bridge_on_event(struct bridge *bridge, const json_t *event)
{
	follow_presets(bridge, json_object_get(event, "presets"));
	bridge->status_stale = true;
	bridge->hides_pads = public_hides_pads(event);
	if (event && !text_is(event, "event", "status"))
		publish_json(bridge, TOPIC(bridge, "event"),
			     screen(bridge, json_incref((json_t *)event)), false);
}

static json_t *run_command(struct bridge *bridge, const struct mosquitto_message *message)
{
	json_t *command, *reply;

	if (!bridge->settings->commands)
		return make_refusal("refused", "MQTT commands are off; set [mqtt] commands = yes");
	if (message->retain)
		return make_refusal(
			"refused",
			"retained commands are refused; send the command without the retain flag");
	command = payload_command(message->payload ? message->payload : "",
				  (size_t)message->payloadlen);
	reply = channel_command(&bridge->channel, json_string_value(command),
				json_string_length(command), bridge->drained_at);
	json_decref(command);
	return screen(bridge, reply);
}

static bool payload_is(const struct mosquitto_message *message, const char *text)
{
	return message->payload && strcmp(message->payload, text) == 0;
}

/*
 * Handles a message on our own availability topic. An "online" that we did not send comes from
 * another cabinet with the same name. An "offline" may be the delayed last will of our previous
 * connection, so we publish "online" again.
 */
static void check_availability(struct bridge *bridge, const struct mosquitto_message *message)
{
	if (payload_is(message, "online") && bridge->echoes_expected) {
		bridge->echoes_expected--;
	} else if (payload_is(message, "online") && !bridge->clash_logged) {
		log_line(LOG_WARNING,
			 "another cabinet publishes under simon/%s too, so each command reaches "
			 "both cabinets; give each its own [mqtt] name",
			 bridge->name);
		bridge->clash_logged = true;
		/* This makes the other cabinet log the clash too. */
		publish_availability(bridge);
	} else if (payload_is(message, "offline") && bridge->online && !bridge->echoes_expected) {
		publish_availability(bridge);
	}
}

void bridge_receive(struct bridge *bridge, const struct mosquitto_message *message)
{
	if (strcmp(message->topic, TOPIC(bridge, "command")) == 0)
		publish_json(bridge, TOPIC(bridge, "reply"), run_command(bridge, message), false);
	else if (strcmp(message->topic, DISCOVERY_PREFIX "status") == 0 &&
		 payload_is(message, "online"))
		publish_discovery(bridge);
	else if (strcmp(message->topic, TOPIC(bridge, "availability")) == 0 && !message->retain)
		check_availability(bridge, message);
	else if (strcmp(message->topic, DISCOVERY_TOPIC(bridge)) == 0 && message->retain &&
		 message->payloadlen)
		bridge_withdraw(bridge);
}

void bridge_publish_changes(struct bridge *bridge)
{
	if (bridge->client && bridge->status_stale && bridge->channel.up) {
		json_t *reply = screen(bridge, channel_ask(&bridge->channel, "status"));
		char *text = flag_of(reply, "ok") ? encode(reply) : NULL;

		if (text && (!bridge->status || strcmp(text, bridge->status) != 0))
			publish(bridge, TOPIC(bridge, "status"), text, true);
		free(bridge->status);
		bridge->status = text;
		bridge->status_stale = false;
		json_decref(reply);
	}
	if (bridge->client && bridge->online != bridge->channel.up)
		publish_availability(bridge);
}
