#include <err.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include "core/catalog.h"
#include "daemon/text.h"
#include "tools/simonctl/browser.h"
#include "tools/simonctl/demo.h"
#include "tools/simonctl/panel.h"
#include "tools/simonctl/play.h"
#include "tools/simonctl/quit.h"
#include "tools/simonctl/spawn.h"

#define PATH_SIZE 96

struct home {
	char folder[PATH_SIZE - 16];
	char socket[PATH_SIZE], config[PATH_SIZE], log[PATH_SIZE];
};

static void make_home(struct home *home)
{
	const char *base = getenv("TMPDIR");

	/* A socket's path must be short. */
	snprintf(home->folder, sizeof(home->folder), "%s/simon-XXXXXX",
		 base && *base && strlen(base) < 64 ? base : "/tmp");
	if (!mkdtemp(home->folder))
		err(EX_CANTCREAT, "cannot make %s", home->folder);
	snprintf(home->socket, PATH_SIZE, "%s/control", home->folder);
	snprintf(home->config, PATH_SIZE, "%s/simon.ini", home->folder);
	snprintf(home->log, PATH_SIZE, "%s/log", home->folder);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	return remove(path);
}

/* Offers the game that was asked for, on its usual pads, and every other that fits on those. */
static void write_config(const char *path, const struct play_options *options)
{
	FILE *file = fopen(path, "we");
	int pads = 0;

	if (!file)
		return;
	for (int id = 0; options->game && id < catalog_count; id++) {
		if (strcasecmp(options->game, catalog_game(id)->name) == 0)
			pads = catalog_game(id)->usual_pads;
	}
	fputs("[cabinet]\ngames =", file);
	for (int id = 0, listed = 0; id < catalog_count; id++) {
		if (catalog_game(id)->usual_pads <= pads)
			fprintf(file, "%s %s", listed++ ? "," : "", catalog_game(id)->name);
	}
	if (pads)
		fprintf(file, "\npads = %d", pads);
	for (int pad = 1; pad <= pads; pad++)
		fprintf(file, "\n[pad %d]\nbutton = virtual:%d", pad, pad);
	for (int id = 0; options->demo && id < catalog_count; id++)
		fprintf(file, "\n[%s]\n%s", catalog_game(id)->name, catalog_game(id)->demo);
	fclose(file);
}

static pid_t start_daemon(struct home *home, const char *config)
{
	return spawn((char *[]){ "simond", "--virtual", "--config", (char *)config, "--socket",
				 home->socket, "--state", home->folder, NULL },
		     open(home->log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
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

static bool choose_game(struct client *client, const char *name)
{
	char word[41];
	json_t *reply;
	bool chosen;

	snprintf(word, sizeof(word), "%s", name);
	client_send(client, "game %s", text_sanitize(word));
	reply = client_read(client, -1);
	chosen = flag_of(reply, "ok");
	if (!chosen)
		warnx("%s", text_of(reply, "message"));
	json_decref(reply);
	return chosen;
}

static int use_daemon(struct client *client, const struct home *home,
		      const struct play_options *options)
{
	if (options->game && !choose_game(client, options->game))
		return EX_USAGE;
	if (options->web)
		return browser_run(home->folder, home->socket);
	return options->demo ? demo_run(client) : panel_run(client, NULL);
}

static int run_daemon(struct home *home, const struct play_options *options)
{
	pid_t child = start_daemon(home, options->config ? options->config : home->config);
	struct client client;
	int status;

	if (child < 0) {
		warn("cannot start simond");
		return EX_OSERR;
	}
	while (!client_open(&client, home->socket)) {
		if (waitpid(child, &status, WNOHANG) == child) {
			print_log(home->log);
			return WIFEXITED(status) ? WEXITSTATUS(status) : EX_SOFTWARE;
		}
		usleep(5000);
	}
	status = use_daemon(&client, home, options);
	client_close(&client);
	kill(child, SIGTERM);
	waitpid(child, NULL, 0);
	return status;
}

int play_run(const struct play_options *given)
{
	struct play_options options = *given;
	struct home home;
	int status;

	options.demo |= !options.web && (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO));
	catch_quit_signals();
	make_home(&home);
	write_config(home.config, &options);
	status = run_daemon(&home, &options);
	nftw(home.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
	return status;
}
