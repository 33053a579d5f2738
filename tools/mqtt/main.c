/* simon-mqtt: keeps one connection to the broker, and one to simond. */
#include <errno.h>
#include <limits.h>
#include <mqtt_protocol.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sysexits.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/must.h"
#include "tools/mqtt/bridge.h"
#include "tools/shared/process.h"

#define RETRY_INTERVAL SECONDS(2)
#define KEEPALIVE_SECONDS 15
#define SYSTEM_CERTIFICATES "/etc/ssl/certs"
/* The longest sleep. It bounds the error in a message's age, and lets libmosquitto send pings. */
#define CHECK_INTERVAL (COMMAND_TIMEOUT / 2)
/* MQTT reason codes from this value up are errors. */
#define FIRST_ERROR_REASON 0x80
/*
 * A broker that supports only MQTT 3.1.1 may close an MQTT 5 connection without a reply. A broker
 * that is still starting may do the same, so change the version only after this many hang-ups.
 */
#define MAX_HANG_UPS 3

struct session {
	struct process process;
	struct mqtt_settings settings;
	char name[HOST_NAME_MAX + 1];
	struct bridge bridge;
	struct mosquitto *client; /* new for each attempt, so old messages are not resent */
	char id[128];
	int version;
	int hang_ups;	    /* consecutive connections that the broker closed without a reply */
	int unacknowledged; /* the id of a message that withdraw() waits for, or 0 */
	usec_t retry_at;
	char problem[CHANNEL_PROBLEM_SIZE]; /* the first since the last successful connection */
};

__attribute__((format(printf, 2, 3))) static void note_problem(struct session *session,
							       const char *format, ...)
{
	va_list arguments;

	if (*session->problem)
		return;
	va_start(arguments, format);
	vsnprintf(session->problem, sizeof(session->problem), format, arguments);
	va_end(arguments);
	log_line(LOG_WARNING, "%s", session->problem);
}

static void log_failure(struct session *session, const char *cause)
{
	note_problem(session,
		     "no connection to the MQTT broker (%.100s); check the address, user, password "
		     "and TLS files in [mqtt]",
		     cause);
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
	bool is_v5 = session->version == MQTT_PROTOCOL_V5;

	if (reason == MQTT_RC_UNSUPPORTED_PROTOCOL_VERSION ||
	    reason == CONNACK_REFUSED_PROTOCOL_VERSION) {
		try_other_version(session);
	} else if (reason) {
		log_failure(session, is_v5 ? mosquitto_reason_string(reason)
					   : mosquitto_connack_string(reason));
	} else {
		log_line(LOG_INFO, "connected, and publishing under simon/%s%s",
			 session->bridge.name, is_v5 ? "" : " with MQTT 3.1.1");
		session->hang_ups = 0;
		*session->problem = '\0';
		bridge_set_client(&session->bridge, client);
	}
}

static void log_denial(struct session *session, const char *what, int reason)
{
	if (reason >= FIRST_ERROR_REASON)
		note_problem(
			session,
			"the MQTT broker denied %s: %s; let this user read and write simon/%s/#",
			what, mosquitto_reason_string(reason), session->name);
}

static void on_publish(struct mosquitto *client, void *context, int id, int reason,
		       const mosquitto_property *properties)
{
	struct session *session = context;

	if (id == session->unacknowledged)
		session->unacknowledged = 0;
	log_denial(session, "a publish", reason);
}

static void on_subscribe(struct mosquitto *client, void *context, int id, int count,
			 const int *granted)
{
	if (id != ((struct session *)context)->bridge.quiet_subscription)
		log_denial(context, "a subscription", count ? *granted : 0);
}

/* Logs libmosquitto's error text, which says more than its code, such as which TLS file is bad. */
static void on_log(struct mosquitto *client, void *context, int level, const char *text)
{
	if (level == MOSQ_LOG_ERR)
		log_failure(context, text);
}

static void on_message(struct mosquitto *client, void *context,
		       const struct mosquitto_message *message)
{
	bridge_receive(&((struct session *)context)->bridge, message);
}

static void on_event(void *context, const json_t *event)
{
	struct session *session = context;

	bridge_on_event(&session->bridge, event);
	process_hear(&session->process, &session->bridge.channel, event);
}

static void disconnect(struct session *session)
{
	bridge_set_client(&session->bridge, NULL);
	mosquitto_destroy(session->client);
	session->client = NULL;
	session->retry_at = clock_now() + RETRY_INTERVAL;
}

static const char *null_if_empty(const char *text)
{
	return *text ? text : NULL;
}

/* Gives OpenSSL no passphrase for an encrypted key. Without this, it asks on the terminal. */
static int no_passphrase(char *buffer, int size, int writing, void *context)
{
	return 0;
}

static int prepare_tls(struct mosquitto *client, const struct mqtt_settings *settings)
{
	const char *ca_file = null_if_empty(settings->ca_file);

	mosquitto_int_option(client, MOSQ_OPT_TLS_USE_OS_CERTS, !ca_file);
	return mosquitto_tls_set(client, ca_file, ca_file ? NULL : SYSTEM_CERTIFICATES,
				 null_if_empty(settings->cert_file),
				 null_if_empty(settings->key_file), no_passphrase);
}

static int create_client(struct session *session)
{
	const struct mqtt_settings *settings = &session->settings;
	struct mosquitto *client = session->client = mosquitto_new(session->id, true, session);
	int error;

	if (!client)
		return MOSQ_ERR_INVAL;
	mosquitto_int_option(client, MOSQ_OPT_PROTOCOL_VERSION, session->version);
	mosquitto_connect_callback_set(client, on_connect);
	mosquitto_publish_v5_callback_set(client, on_publish);
	mosquitto_subscribe_callback_set(client, on_subscribe);
	mosquitto_log_callback_set(client, on_log);
	mosquitto_message_callback_set(client, on_message);
	mosquitto_will_set(client,
			   bridge_topic(&session->bridge, "availability", (char[TOPIC_SIZE]){ 0 }),
			   strlen("offline"), "offline", 1, true);
	mosquitto_int_option(client, MOSQ_OPT_TCP_NODELAY, true);
	error = mosquitto_username_pw_set(client, null_if_empty(settings->user),
					  null_if_empty(settings->password));
	return error || !settings->broker.tls ? error : prepare_tls(client, settings);
}

/*
 * Connects to the broker. That can block for minutes, so the stop signals are unblocked meanwhile:
 * one of them then ends the process at once, and there is nothing to clean up.
 */
static int connect_unless_stopped(struct session *session)
{
	const struct address *broker = &session->settings.broker;
	sigset_t reload, blocked;
	int error = create_client(session);

	sigemptyset(&reload);
	sigaddset(&reload, SIGHUP);
	sigprocmask(SIG_SETMASK, &reload, &blocked);
	if (!error)
		error = mosquitto_connect(session->client, broker->host, broker->port,
					  KEEPALIVE_SECONDS);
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
	if (session->bridge.client) {
		session->version = MQTT_PROTOCOL_V5;
		*session->problem = '\0';
	} else if (error == MOSQ_ERR_CONN_LOST && ++session->hang_ups == MAX_HANG_UPS) {
		try_other_version(session);
	}
	log_failure(session, mosquitto_strerror(error));
	disconnect(session);
}

/* Returns whether this process can read each TLS file. Logs the first one that it cannot read. */
static bool tls_files_readable(const struct mqtt_settings *settings)
{
	const char *paths[] = { settings->ca_file, settings->cert_file, settings->key_file };

	for (int i = 0; i < LENGTH(paths); i++) {
		if (*paths[i] && access(paths[i], R_OK) < 0) {
			log_line(LOG_ERR,
				 "cannot read the certificate or key %s: %s; put the file beside "
				 "simon.ini, and in /etc give it the group simon and mode 640",
				 paths[i], strerror(errno));
			return false;
		}
	}
	return true;
}

/* Waits for the broker's acknowledgement, since closing the connection could lose the message. */
static void withdraw(struct session *session)
{
	usec_t deadline = clock_now() + RETRY_INTERVAL;

	session->unacknowledged = bridge_withdraw(&session->bridge);
	while (session->unacknowledged && clock_now() < deadline &&
	       mosquitto_loop(session->client, 100, 1) == MOSQ_ERR_SUCCESS)
		continue;
}

/* Puts settings in force, unless they are already. Returns false if they cannot be used. */
static bool take_settings(struct session *session, const struct mqtt_settings *settings)
{
	uint32_t suffix;

	if (*session->id && memcmp((const char *)settings, (const char *)&session->settings,
				   sizeof(*settings)) == 0)
		return true;
	if (session->settings.discovery &&
	    (strcmp(settings->name, session->settings.name) != 0 || !*settings->broker.host))
		withdraw(session);
	disconnect(session);
	session->settings = *settings;
	session->retry_at = 0;
	*session->problem = '\0';
	strcpy(session->name, settings->name);
	if (!*session->name)
		gethostname(session->name, sizeof(session->name));
	/* A broker drops a client when another connects with the same ID, so this has a random
	 * part. */
	must((int)getrandom(&suffix, sizeof(suffix), 0), "getrandom");
	snprintf(session->id, sizeof(session->id), "simon-%s-%08x", session->name, suffix);
	if (!*settings->broker.host) {
		log_line(LOG_INFO,
			 "no broker is set, so there is nothing to do; set [mqtt] broker");
		session->process.stopping = true;
	}
	if (session->process.stopping || tls_files_readable(settings))
		return true;
	strcpy(session->problem, "simon-mqtt cannot read a TLS file; put it beside simon.ini, and "
				 "in /etc give it the group simon and mode 640");
	return false;
}

/* Sleeps until there is work. Returns the events on the broker's socket. */
static short wait_for_work(struct session *session)
{
	struct channel *channel = &session->bridge.channel;
	struct pollfd fds[] = { { session->process.signals, POLLIN },
				{ channel->client.fd, POLLIN },
				{ -1, POLLIN } };
	usec_t now = clock_now(), next = session->client ? now + CHECK_INTERVAL : session->retry_at;

	if (session->client) {
		fds[2].fd = mosquitto_socket(session->client);
		fds[2].events |= mosquitto_want_write(session->client) ? POLLOUT : 0;
	}
	poll(&fds[2], 1, 0);
	if (!(fds[2].revents & POLLIN))
		session->bridge.drained_at = now;
	poll(fds, LENGTH(fds),
	     session->process.must_reload ? 0
					  : process_timeout(MIN(next, channel_deadline(channel))));
	if (fds[0].revents)
		process_take_signal(&session->process);
	return fds[2].revents;
}

static int run(struct session *session)
{
	const struct config *config = &session->process.reading.config;
	struct channel *channel = &session->bridge.channel;

	for (short events = 0;; config = process_reload(&session->process)) {
		if (config && !take_settings(session, &config->mqtt))
			return EX_CONFIG;
		if (session->process.stopping)
			return EX_OK;
		channel_serve(channel);
		serve_broker(session, events);
		channel_report(channel, "mqtt-problem", session->problem);
		bridge_publish_changes(&session->bridge);
		events = wait_for_work(session);
	}
}

int main(int argc, char **argv)
{
	static struct session session;
	const struct reading *reading = &session.process.reading;
	int status;

	process_init(&session.process, argc, argv);
	if (reading->result != CONFIG_GOOD) {
		log_line(LOG_ERR, "%s", reading->text);
		if (!*reading->config.mqtt.broker.host)
			return EX_CONFIG;
	}
	mosquitto_lib_init();
	session.version = MQTT_PROTOCOL_V5;
	session.bridge = (struct bridge){
		.settings = &session.settings,
		.name = session.name,
		.channel = channel_create(session.process.socket, "watch", on_event, &session),
	};
	status = run(&session);
	channel_report_last(&session.bridge.channel, "mqtt-problem",
			    status == EX_OK ? "" : session.problem);
	/* No DISCONNECT packet is sent, so the broker publishes our last will, "offline". */
	disconnect(&session);
	json_decref(session.bridge.presets);
	mosquitto_lib_cleanup();
	return status;
}
