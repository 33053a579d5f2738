/* simon-wifi: keeps the cabinet on the network of simon-wifi.txt, or runs its hotspot. */
#include <getopt.h>
#include <string.h>
#include <unistd.h>

#include "common/must.h"
#include "config/file.h"
#include "protocol/channel.h"
#include "protocol/request.h"
#include "tools/wifi/host.h"
#include "tools/wifi/join.h"
#include "tools/wifi/radio.h"

#define TEND_SECONDS 5

struct wifi {
	struct radio radio;
	struct channel channel;
	bool in_service, was_in_service, must_reload;
	json_int_t hotspot_asked_at;
	enum hotspot reported;
};

static void on_event(void *context, const json_t *event)
{
	struct wifi *wifi = context;
	bool in_service = text_is(event, "mode", "service");

	wifi->radio.hotspot_asked |= in_service && !wifi->in_service;
	wifi->in_service = in_service;
	wifi->was_in_service |= in_service;
	wifi->must_reload |= !wifi->channel.up || text_is(event, "event", "config");
	if (!event)
		wifi->reported = HOTSPOT_UNKNOWN;
}

/* The hotspot's settings are usable even if another section of the config has a mistake. */
static void read_config(struct radio *radio)
{
	static struct reading reading;
	const struct config *config = &reading.config;

	config_load(&reading, NULL, NULL);
	/* A cut write must not take the hotspot away; simond refuses such a file too. */
	if (reading.is_blank && *radio->name)
		return;
	radio->settings = config->web.hotspot;
	host_find_country(config->timezone, radio->country);
	strcpy(radio->name, config->name);
	if (!*radio->name)
		gethostname(radio->name, sizeof(radio->name) - 1);
}

static void tell_cabinet(struct wifi *wifi)
{
	char request[16];
	json_t *reply;

	if (wifi->reported == wifi->radio.hotspot)
		return;
	snprintf(request, sizeof(request), "hotspot %d", wifi->radio.hotspot);
	reply = channel_ask(&wifi->channel, request);
	if (flag_of(reply, "ok"))
		wifi->reported = wifi->radio.hotspot;
	json_decref(reply);
}

/* Gives service mode the address to show, and learns whether staff have asked for the hotspot. */
static void serve_staff(struct wifi *wifi)
{
	char request[64] = "address ";
	json_t *reply;
	json_int_t asked_at;

	if (!wifi->was_in_service)
		return;
	wifi->was_in_service = wifi->in_service;
	join_find_address(request + strlen(request));
	reply = channel_ask(&wifi->channel, request);
	asked_at = json_integer_value(json_object_get(reply, "hotspot_asked_at"));
	if (asked_at && asked_at != wifi->hotspot_asked_at)
		radio_prefer_hotspot(&wifi->radio);
	wifi->hotspot_asked_at = asked_at;
	json_decref(reply);
}

static _Noreturn void run(void)
{
	static struct wifi wifi = { .radio.hotspot_asked = true, .must_reload = true };

	wifi.channel = channel_create(DEFAULT_SOCKET, "watch", on_event, &wifi);
	/* An earlier run may have left the hotspot up. */
	if (join_is_active(HOTSPOT_ID))
		join_close_hotspot();
	for (;; sleep(TEND_SECONDS)) {
		channel_serve(&wifi.channel);
		if (wifi.must_reload)
			read_config(&wifi.radio);
		wifi.must_reload = false;
		serve_staff(&wifi);
		radio_tend(&wifi.radio);
		tell_cabinet(&wifi);
	}
}

static int usage(FILE *out, int status)
{
	fputs("Usage: simon-wifi [--print FILE]\n", out);
	return status;
}

static int print_profile(const char *file)
{
	struct profile profile;
	bool good = profile_read(&profile, &(struct diagnostics){ file, stderr });

	fputs(good ? profile.text : "", stdout);
	free(profile.text);
	return good ? EX_OK : EX_CONFIG;
}

int main(int argc, char **argv)
{
	static const struct option known[] = {
		{ "print", required_argument, NULL, 'p' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	int option = getopt_long(argc, argv, "h", known, NULL);

	if (option == 'h')
		return usage(stdout, EX_OK);
	if (option == '?' || optind < argc)
		return usage(stderr, EX_USAGE);
	if (option == 'p')
		return print_profile(optarg);
	run();
}
