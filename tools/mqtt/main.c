/* simon-mqtt: keeps one connection to the broker, and one to simond. */
#include <errno.h>
#include <limits.h>
#include <mqtt_protocol.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sysexits.h>
#include <unistd.h>

#include "board/runtime/clock.h"
#include "board/runtime/must.h"
#include "daemon/log.h"
#include "tools/client/service.h"
#include "tools/mqtt/bridge.h"
#include "tools/mqtt/connect.h"

#define RETRY SECONDS(2)
/* How often the library is asked whether a ping is due. */
#define HOUSEKEEPING SECONDS(3)
#define REFUSED 0x80
/* A broker that knows only 3.1.1 may hang up on 5 and say nothing, but so may one that is starting.
 */
#define HANG_UPS 3

struct session {
	struct options options;
	struct bridge bridge;
	struct mosquitto *client; /* a new one for each try, so that nothing stale is sent again */
	char id[128];
	int version, best_version;
	int hang_ups; /* in a row, before any answer */
	usec_t retry_at;
	bool told_of_loss, told_of_denial;
};

static void complain(struct session *session, const char *cause)
{
	if (!session->told_of_loss)
		log_line(LOG_WARNING,
			 "no broker yet: %s (check its address, user, password and CA file%s)",
			 cause,
			 option(&session->options, OPTION_ID)
				 ? ", and that no other client has this -i"
				 : "");
	session->told_of_loss = true;
}

static void try_other_version(struct session *session)
{
	session->version =
		session->version == MQTT_PROTOCOL_V5 ? MQTT_PROTOCOL_V311 : MQTT_PROTOCOL_V5;
	session->hang_ups = 0;
}

static void on_connect(struct mosquitto *client, void *context, int reason)
{
	struct session *session = context;
	bool modern = session->version == MQTT_PROTOCOL_V5;

	if (reason == MQTT_RC_UNSUPPORTED_PROTOCOL_VERSION ||
	    reason == CONNACK_REFUSED_PROTOCOL_VERSION) {
		try_other_version(session);
	} else if (reason) {
		complain(session, modern ? mosquitto_reason_string(reason)
					 : mosquitto_connack_string(reason));
	} else {
		log_line(LOG_INFO, "connected, as simon/%s%s", session->bridge.name,
			 modern ? "" : ", but not by MQTT 5");
		session->hang_ups = 0;
		session->told_of_loss = session->told_of_denial = false;
		bridge_use(&session->bridge, client);
	}
}

static void note_denial(struct session *session, const char *what, int reason)
{
	if (reason < REFUSED || session->told_of_denial)
		return;
	log_line(LOG_WARNING, "the broker denied %s: %s; let this user read and write simon/%s/#",
		 what, mosquitto_reason_string(reason), session->bridge.name);
	session->told_of_denial = true;
}

static void on_publish(struct mosquitto *client, void *context, int id, int reason,
		       const mosquitto_property *properties)
{
	note_denial(context, "a publish", reason);
}

static void on_subscribe(struct mosquitto *client, void *context, int id, int count,
			 const int *granted)
{
	note_denial(context, "a subscription", count ? *granted : 0);
}

static void on_message(struct mosquitto *client, void *context,
		       const struct mosquitto_message *message)
{
	bridge_receive(&((struct session *)context)->bridge, message);
}

static void drop(struct session *session)
{
	bridge_use(&session->bridge, NULL);
	mosquitto_destroy(session->client);
	session->client = NULL;
	session->retry_at = clock_now() + RETRY;
}

static int prepare(struct session *session)
{
	struct mosquitto *client = session->client = mosquitto_new(session->id, true, session);

	if (!client)
		return MOSQ_ERR_INVAL;
	mosquitto_int_option(client, MOSQ_OPT_PROTOCOL_VERSION, session->version);
	mosquitto_connect_callback_set(client, on_connect);
	mosquitto_publish_v5_callback_set(client, on_publish);
	mosquitto_subscribe_callback_set(client, on_subscribe);
	mosquitto_message_callback_set(client, on_message);
	mosquitto_will_set(client,
			   bridge_topic(&session->bridge, "availability", (char[TOPIC_SIZE]){ 0 }),
			   strlen("offline"), "offline", 1, true);
	return connect_prepare(client, &session->options);
}

/* Connecting can take minutes, and there is nothing to clean up meanwhile. */
static int connect_unless_stopped(struct session *session)
{
	sigset_t none, blocked;
	int error = prepare(session);

	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, &blocked);
	error = error ? error : connect_begin(session->client, &session->options);
	sigprocmask(SIG_SETMASK, &blocked, NULL);
	return error;
}

static void serve_broker(struct session *session, short events)
{
	int error = 0;

	if (!session->client && clock_now() >= session->retry_at)
		error = connect_unless_stopped(session);
	else if (session->client && events)
		error = mosquitto_loop(session->client, 0, 1);
	else if (session->client)
		error = mosquitto_loop_misc(session->client);
	if (!error)
		return;
	if (session->bridge.client)
		session->version = session->best_version;
	else if (error == MOSQ_ERR_CONN_LOST && !option(&session->options, OPTION_VERSION) &&
		 ++session->hang_ups == HANG_UPS)
		try_other_version(session);
	complain(session, mosquitto_strerror(error));
	drop(session);
}

static void serve(struct session *session, const struct service *service)
{
	struct link *link = &session->bridge.link;
	struct pollfd fds[3] = { { service->signals, POLLIN } };

	while (!fds[0].revents) {
		usec_t next;

		link_serve(link);
		serve_broker(session, fds[2].revents);
		bridge_publish_changes(&session->bridge);
		next = session->client ? clock_now() + HOUSEKEEPING : session->retry_at;
		fds[1] = (struct pollfd){ link->client.fd, POLLIN };
		fds[2] = (struct pollfd){ -1, POLLIN };
		if (session->client) {
			fds[2].fd = mosquitto_socket(session->client);
			fds[2].events |= mosquitto_want_write(session->client) ? POLLOUT : 0;
		}
		poll(fds, LENGTH(fds), service_timeout(MIN(next, link_deadline(link))));
	}
}

/* Two cabinets of one name must not evict each other. */
static void choose_names(struct session *session)
{
	struct options *options = &session->options;
	const char *version = option(options, OPTION_VERSION),
		   *prefix = option(options, OPTION_ID_PREFIX);
	uint32_t chance;

	if (!option(options, OPTION_NAME))
		gethostname(options->value[OPTION_NAME], HOST_NAME_MAX);
	session->bridge.name = options->value[OPTION_NAME];
	must((int)getrandom(&chance, sizeof(chance), 0), "getrandom");
	snprintf(session->id, sizeof(session->id), "%.32s%.64s-%08x", prefix ? prefix : "simon-",
		 session->bridge.name, chance);
	if (option(options, OPTION_ID))
		snprintf(session->id, sizeof(session->id), "%.127s", option(options, OPTION_ID));
	session->version = MQTT_PROTOCOL_V5;
	if (version && !strchr(version, '5'))
		session->version = strstr(version, "311") ? MQTT_PROTOCOL_V311 : MQTT_PROTOCOL_V31;
	session->best_version = session->version;
}

int main(int argc, char **argv)
{
	static struct session session;
	struct service service;

	service_init(&service, argc, argv);
	if (!options_read(&session.options, service.config))
		return EX_CONFIG;
	if (!option(&session.options, OPTION_HOST)) {
		log_line(LOG_INFO, "there is nothing to do; set [mqtt] broker");
		return EX_OK;
	}
	mosquitto_lib_init();
	session.bridge.options = &session.options;
	session.bridge.link = (struct link){ service.socket, "watch", bridge_hear, &session.bridge,
					     .client.fd = -1 };
	choose_names(&session);
	if (!connect_expand_url(&session.options) || prepare(&session) != MOSQ_ERR_SUCCESS) {
		log_line(LOG_ERR,
			 "the broker's settings cannot be used; check each URL and port, that a "
			 "password has a user, that the keepalive is at least 5, and that each "
			 "certificate and key may be read");
		return EX_CONFIG;
	}
	drop(&session);
	session.retry_at = 0;
	serve(&session, &service);
	/* With no goodbye, so that the broker publishes the will. */
	drop(&session);
	mosquitto_lib_cleanup();
	return EX_OK;
}
