#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "daemon/config/file.h"
#include "daemon/config/schema/kinds.h"
#include "daemon/config/syntax/decode.h"
#include "daemon/config/syntax/ini.h"
#include "daemon/log.h"
#include "daemon/storage/file.h"
#include "tools/mqtt/options.h"

#define CONF "/etc/simon-mqtt.conf"
#define SET(options, which, ...)                                                                   \
	snprintf((options)->value[which], sizeof((options)->value[0]), __VA_ARGS__)

/* As Mosquitto's clients spell them. */
static const char *const flags[OPTION_COUNT][2] = {
	[OPTION_HOST] = { "-h", "--host" },
	[OPTION_PORT] = { "-p", "--port" },
	[OPTION_UNIX] = { "--unix" },
	[OPTION_URL] = { "-L", "--url" },
	[OPTION_USER] = { "-u", "--username" },
	[OPTION_PASSWORD] = { "-P", "--pw" },
	[OPTION_ID] = { "-i", "--id" },
	[OPTION_ID_PREFIX] = { "-I", "--id-prefix" },
	[OPTION_KEEPALIVE] = { "-k", "--keepalive" },
	[OPTION_BIND] = { "-A" },
	[OPTION_VERSION] = { "-V", "--protocol-version" },
	[OPTION_INFLIGHT] = { "-M" },
	[OPTION_PROXY] = { "--proxy" },
	[OPTION_CAFILE] = { "--cafile" },
	[OPTION_CAPATH] = { "--capath" },
	[OPTION_CERT] = { "--cert" },
	[OPTION_KEY] = { "--key" },
	[OPTION_KEYFORM] = { "--keyform" },
	[OPTION_CIPHERS] = { "--ciphers" },
	[OPTION_TLS_VERSION] = { "--tls-version" },
	[OPTION_ALPN] = { "--tls-alpn" },
	[OPTION_ENGINE] = { "--tls-engine" },
	[OPTION_ENGINE_PASS] = { "--tls-engine-kpass-sha1" },
	[OPTION_PSK] = { "--psk" },
	[OPTION_PSK_IDENTITY] = { "--psk-identity" },
	[OPTION_INSECURE] = { "--insecure" },
	[OPTION_OS_CERTS] = { "--tls-use-os-certs" },
	[OPTION_NODELAY] = { "--nodelay" },
};

static void take_settings(struct options *options, const struct mqtt_settings *settings)
{
	SET(options, OPTION_HOST, "%s", settings->broker.host);
	SET(options, OPTION_PORT, "%d", settings->broker.port);
	SET(options, OPTION_USER, "%s", settings->user);
	SET(options, OPTION_PASSWORD, "%s", settings->password);
	SET(options, OPTION_CAFILE, "%s", settings->ca_file);
	SET(options, OPTION_NAME, "%s", settings->name);
	*options->value[OPTION_OS_CERTS] = settings->broker.tls && !*settings->ca_file;
	*options->value[OPTION_COMMANDS] = settings->commands;
	*options->value[OPTION_DISCOVERY] = settings->discovery;
}

/* Unlike in simon.ini, a comment needs a space before it: these passwords were never quoted. */
static char *bare(char *value)
{
	char *closing, *end;

	value += strspn(value, " ");
	closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
	if (closing && strchr(" ", closing[1])) {
		*closing = '\0';
		return value + 1;
	}
	for (end = value; *end && !(end[0] == ' ' && strchr(" #;", end[1]) &&
				    strchr("#;", end[strspn(end, " ")]));)
		end++;
	*end = '\0';
	return value;
}

static void take_flag(struct options *options, char *line, int number,
		      struct diagnostics *diagnostics)
{
	const char *flag = strsep(&line, " "), *value = line ? bare(line) : "";

	for (enum option_id which = 0; which < OPTION_COUNT; which++) {
		for (int i = 0; i < LENGTH(flags[0]) && flags[which][i]; i++) {
			if (strcmp(flag, flags[which][i]) != 0)
				continue;
			if (which < OPTION_INSECURE && !*value)
				diagnose_error(diagnostics, number, "%s needs a value after it",
					       flag);
			SET(options, which, "%s", which < OPTION_INSECURE ? value : "yes");
			return;
		}
	}
	diagnose_warning(diagnostics, number, "%.*s has no meaning here, and is ignored",
			 flag[1] == '-' ? (int)strcspn(flag, "=") : 2, flag);
}

struct conf_line {
	struct options *options;
	bool understood;
};

static void take_setting(void *context, int number, const char *name, const char *value)
{
	struct conf_line *line = context;
	struct key key = { .name = name, .size = sizeof(((struct mqtt_settings *)0)->name) };
	char why[WHY_SIZE];

	if (strcasecmp(name, "name") == 0)
		line->understood =
			*value &&
			kind_topic.parse(&key, value, line->options->value[OPTION_NAME], why);
	else if (strcasecmp(name, "commands") == 0)
		line->understood =
			kind_switch.parse(&key, value, line->options->value[OPTION_COMMANDS], why);
}

static void no_section(void *context, int number, const char *name)
{
}

static void read_conf(struct options *options, char *text, struct diagnostics *diagnostics)
{
	SET(options, OPTION_HOST, "localhost");
	for (int number = 1; text; number++) {
		char *line = strsep(&text, "\n");
		struct conf_line setting = { options };

		line += strspn(line, " ");
		if (*line == '-') {
			take_flag(options, line, number, diagnostics);
		} else if (!strchr("#;", *line)) {
			ini_read(line, &(struct ini_handler){ no_section, take_setting, &setting },
				 &(struct diagnostics){ "" });
			if (!setting.understood)
				diagnose_error(
					diagnostics, number,
					"write a Mosquitto option, name = WORD, or commands = yes");
		}
	}
}

/* Either kind of file: only simon.ini has sections. */
static bool read_file(struct options *options, const char *path)
{
	static struct config config;
	struct diagnostics diagnostics = { path, stderr };
	size_t size;
	char *bytes = file_read(AT_FDCWD, path, CONFIG_FILE_LIMIT, &size);
	char *text = bytes ? config_decode(bytes, size, &diagnostics) : NULL;

	if (!bytes)
		diagnose_error(&diagnostics, 0,
			       "cannot read it: %s; name a file that this user may read",
			       strerror(errno));
	if (text && fnmatch("?(*\n)*( )\\[*", text, FNM_EXTMATCH) != 0) {
		read_conf(options, text, &diagnostics);
	} else if (text) {
		config_parse(&config, bytes, size, &diagnostics);
		take_settings(options, &config.mqtt);
	}
	free(text);
	free(bytes);
	return !diagnostics.errors || *config.mqtt.broker.host;
}

bool options_read(struct options *options, const char *path)
{
	static struct reading reading;
	const char *credentials = getenv("CREDENTIALS_DIRECTORY");
	char conf[PATH_MAX] = CONF;
	bool found;

	if (path)
		return read_file(options, path);
	config_load(&reading, NULL, NULL);
	if (reading.finding == CONFIG_BAD)
		log_line(LOG_ERR, "%s", reading.text);
	if (*reading.config.mqtt.broker.host) {
		take_settings(options, &reading.config.mqtt);
		return true;
	}
	if (credentials)
		snprintf(conf, sizeof(conf), "%s/config", credentials);
	found = access(conf, F_OK) == 0;
	if (found && !read_file(options, conf))
		return false;
	if (option(options, OPTION_HOST) || (found && reading.finding != CONFIG_BAD))
		return true;
	if (reading.finding != CONFIG_BAD)
		log_line(LOG_ERR, "no broker is named; set [mqtt] broker in simon.ini");
	return false;
}
