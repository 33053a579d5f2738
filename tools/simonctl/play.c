#include <err.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include "common/must.h"
#include "common/program.h"
#include "common/text.h"
#include "config/file.h"
#include "config/first-start.h"
#include "config/presets.h"
#include "core/catalog.h"
#include "tools/admin/protocol.h"
#include "tools/simonctl/browser.h"
#include "tools/simonctl/demo.h"
#include "tools/simonctl/panel.h"
#include "tools/simonctl/play.h"
#include "tools/simonctl/quit.h"

#define PATH_SIZE 96
#define POLL_US 5000

struct temp_paths {
	char folder[PATH_SIZE - 16];
	char socket[PATH_SIZE], config[PATH_SIZE], previous[PATH_SIZE + 16], log[PATH_SIZE];
	/* The state needs a folder of its own: simond locks it, and simon-admin locks `folder`. */
	char state[PATH_SIZE];
	int log_fd; /* for the programs of the trial cabinet */
};

static void make_temp_folder(struct temp_paths *temp)
{
	const char *base = getenv("TMPDIR");

	/* A socket's path must be short. */
	snprintf(temp->folder, sizeof(temp->folder), "%s/simon-XXXXXX",
		 base && *base && strlen(base) < 64 ? base : "/tmp");
	if (!mkdtemp(temp->folder))
		err(EX_CANTCREAT, "cannot make %s", temp->folder);
	snprintf(temp->socket, PATH_SIZE, "%s/control", temp->folder);
	snprintf(temp->config, PATH_SIZE, "%s/simon.ini", temp->folder);
	snprintf(temp->previous, sizeof(temp->previous), "%s/" PREVIOUS_CONFIG, temp->folder);
	snprintf(temp->state, PATH_SIZE, "%s/state", temp->folder);
	snprintf(temp->log, PATH_SIZE, "%s/log", temp->folder);
	temp->log_fd = must(open(temp->log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), temp->log);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	return remove(path);
}

static void write_secret(FILE *file, const struct play_options *options)
{
	fprintf(file, "\n[web]\nadmin_secret = %016" PRIx64 "\n", options->secret);
}

/* Copies the owner's config, so that the console changes only the copy. Returns false if it is bad.
 */
static bool copy_config(const char *path, const struct play_options *options)
{
	static struct reading reading;
	FILE *file;

	config_load(&reading, options->config, NULL);
	if (reading.result != CONFIG_GOOD || !(file = fopen(path, "we")))
		return false;
	/* config_print() leaves out a secret that is set. */
	reading.config.web = (struct web_settings){ { TRIAL_ADDRESS },
						    .admin_secret = "set",
						    .show = reading.config.web.show };
	reading.config.web.show.on = true;
	config_print(&reading.config, file);
	write_secret(file, options);
	return fclose(file) == 0;
}

/*
 * Writes a config with the usual pads for the chosen game. It offers every game that fits them. On
 * the web it offers all the games, since follow_game() changes the pads when one is chosen.
 */
static void write_config(const char *path, const char *chosen, const struct play_options *options)
{
	FILE *file = fopen(path, "we");
	int pads = 0;

	if (!file)
		return;
	for (int id = 0; chosen && id < catalog_count; id++) {
		if (strcasecmp(chosen, catalog_game(id)->name) == 0)
			pads = catalog_game(id)->usual_pads;
	}
	fputs("[cabinet]\nname = Simon\ngames =", file);
	for (int id = 0, listed = 0; id < catalog_count; id++) {
		if (options->web || catalog_game(id)->usual_pads <= pads)
			fprintf(file, "%s %s", listed++ ? "," : "", catalog_game(id)->name);
	}
	if (pads)
		fprintf(file, "\npads = %d", pads);
	for (int pad = 1; pad <= pads; pad++)
		fprintf(file, "\n[pad %d]\nbutton = virtual:%d", pad, pad);
	if (options->web) /* The page plays the notes. */
		fputs("\n[audio]\ndevice = none", file);
	for (int id = 0; id < catalog_count; id++) {
		const struct game_info *game = catalog_game(id);

		fprintf(file, "\n[%s]\n%s\n%s", game->name, options->demo ? game->demo : "",
			game->sample ? game->sample : "");
		if (game->usual_pads > pads && game->with_few_pads && options->web)
			fprintf(file, "\n%s", game->with_few_pads);
	}
	fputc('\n', file);
	presets_print_easy_and_hard(FIRST_BITS(catalog_count), file);
	if (options->web) {
		write_secret(file, options);
		fputs("listen = " TRIAL_ADDRESS ":0\nshow = yes\n", file);
	}
	fclose(file);
}

/* Leaves the folder as a new card is, with the password filled in. */
static void write_setup_file(const char *folder, const struct play_options *options)
{
	char *path = must_format("%s/" SETUP_FILE, folder);
	FILE *file = fopen(path, "we");

	if (file) {
		fprintf(file, "password = %016" PRIx64 "\nlisten = " TRIAL_ADDRESS ":0\n",
			options->secret);
		fclose(file);
	}
	free(path);
}

static pid_t start_daemon(struct temp_paths *temp, const char *config)
{
	char *arguments[] = { "simond",	      "--virtual", "--config",
			      (char *)config, "--socket",  temp->socket,
			      "--state",      temp->state, NULL };

	return program_start(arguments, environ, (struct child_streams){ .error = temp->log_fd });
}

static void print_log(const char *path)
{
	FILE *log = fopen(path, "re");
	char line[1024];

	while (log && fgets(line, sizeof(line), log))
		fputs(line, stderr);
	if (log)
		fclose(log);
}

/* Waits until the daemon has loaded its records, because it starts no game before that. */
static void wait_until_loaded(struct client *client)
{
	for (;;) {
		json_t *status = client_ask(client, "status");
		bool loading = text_is(status, "mode", "loading");

		json_decref(status);
		if (!loading || quit_signal)
			return;
		usleep(POLL_US);
	}
}

static bool choose_game(struct client *client, const char *name)
{
	char short_name[41];
	json_t *reply;
	bool chosen;

	snprintf(short_name, sizeof(short_name), "%s", name);
	client_send(client, "game %s", text_sanitize(short_name));
	reply = client_read(client, -1);
	chosen = flag_of(reply, "ok");
	if (!chosen)
		warnx("%s", text_of(reply, "message"));
	json_decref(reply);
	return chosen;
}

/* Gives the cabinet the usual pads of each game that is chosen, until the daemon or simon-web ends.
 */
static void follow_game(struct client *client, pid_t daemon, struct browser *browser,
			const struct temp_paths *temp, const struct play_options *options)
{
	client_send(client, "watch");
	while (client_pending(client) || browser_wait(browser, client->fd)) {
		json_t *event = client_read(client, -1);

		if (!event)
			return;
		/* A config that has been saved under Settings must not be replaced. */
		if (text_is(event, "event", "game") && !options->config && !options->setup &&
		    access(temp->previous, F_OK) < 0) {
			write_config(temp->config, text_of(event, "game"), options);
			kill(daemon, SIGHUP);
		}
		json_decref(event);
	}
}

static int use_daemon(struct client *client, pid_t daemon, const struct temp_paths *temp,
		      const struct play_options *options)
{
	wait_until_loaded(client);
	if (options->game && !choose_game(client, options->game))
		return EX_USAGE;
	if (options->web) {
		struct browser browser =
			browser_start(temp->config, temp->socket, options->secret, temp->log_fd);

		browser.has_show = !options->setup;
		follow_game(client, daemon, &browser, temp, options);
		browser_stop(&browser);
		if (quit_signal)
			return EX_OK;
		print_log(temp->log);
		return EX_UNAVAILABLE;
	}
	return options->demo ? demo_run(client) : panel_run(client, NULL);
}

static int run_daemon(struct temp_paths *temp, const struct play_options *options)
{
	bool is_scratch = !options->config || (options->web && copy_config(temp->config, options));
	pid_t child = start_daemon(temp, is_scratch ? temp->config : options->config);
	struct client client;
	int status;

	if (child < 0) {
		warn("cannot start simond");
		return EX_OSERR;
	}
	while (!client_open(&client, temp->socket, false)) {
		if (waitpid(child, &status, WNOHANG) == child) {
			print_log(temp->log);
			return WIFEXITED(status) ? WEXITSTATUS(status) : EX_SOFTWARE;
		}
		usleep(POLL_US);
	}
	status = use_daemon(&client, child, temp, options);
	client_close(&client);
	kill(child, SIGTERM);
	waitpid(child, NULL, 0);
	return status;
}

int play_run(const struct play_options *given)
{
	struct play_options options = *given;
	struct temp_paths temp;
	int status;

	options.demo |= !options.web && (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO));
	must((int)getrandom(&options.secret, sizeof(options.secret), 0), "getrandom");
	catch_quit_signals();
	setenv(ENDS_WITH_PARENT, "1", true);
	unsetenv("NOTIFY_SOCKET");
	make_temp_folder(&temp);
	if (options.setup)
		write_setup_file(temp.folder, &options);
	else
		write_config(temp.config, options.game, &options);
	status = run_daemon(&temp, &options);
	nftw(temp.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
	return status;
}
