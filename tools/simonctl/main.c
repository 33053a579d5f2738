#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

#include "common/text.h"
#include "protocol/request.h"
#include "tools/simonctl/history.h"
#include "tools/simonctl/panel.h"
#include "tools/simonctl/play.h"
#include "tools/simonctl/print.h"
#include "tools/simonctl/quit.h"

struct options {
	const char *socket;
	bool json, csv;
	struct play_options play;
};

static int usage(FILE *out, int status)
{
	fputs("Usage: simonctl [--socket PATH] [--json] COMMAND\n\n"
	      "  play [--demo|--web|--setup] [--config FILE] [--game NAME]\n"
	      "                   play in this terminal or a browser, with no hardware\n"
	      "  panel            the running cabinet, live in this terminal\n"
	      "  days [--csv]     plays, coins and faults, day by day\n"
	      "  periods [--csv]  coins, games and tickets, from collection to collection\n"
	      "  backup           print the records and the days, to keep\n"
	      "  restore FILE     add a backup's counts and days to the records\n"
	      "  undo-restore     take back the last restore\n",
	      out);
	for (int i = 0; i < command_count; i++) {
		const struct command *command = &commands[i];

		if (command->flags & COMMAND_INTERNAL)
			continue;
		fprintf(out, "  %s%-*s%s\n", command->name, 17 - (int)strlen(command->name),
			request_argument_name(command->argument), command->help);
	}
	fputs("\nGames:", out);
	for (int id = 0; id < catalog_count; id++)
		fprintf(out, " %s", catalog_game(id)->name);
	fputc('\n', out);
	return status;
}

static void connect_or_exit(struct client *client, const char *path, bool brief)
{
	if (client_open(client, path, brief))
		return;
	if (errno == EACCES)
		errx(EX_UNAVAILABLE,
		     "may not use %s; join the simon group (sudo adduser $USER simon) and log in "
		     "again",
		     path);
	errx(EX_UNAVAILABLE,
	     "no simond at %s: %s; start it (sudo systemctl start simond), or name its --socket",
	     path, strerror(errno));
}

static int print_message(const json_t *message, enum verb verb, bool json)
{
	bool refused = json_object_get(message, "error");

	if (json || (verb == VERB_RECORDS && !refused)) {
		json_dumpf(message, stdout, JSON_COMPACT | JSON_REAL_PRECISION(6));
		putchar('\n');
	} else if (refused) {
		warnx("%s", text_of(message, "message"));
	} else if (verb == VERB_RESTORED) {
		puts(json_object_get(message, "undone") ? "undone" : "restored");
	} else {
		print_for_people(message);
	}
	if (fflush(stdout) != 0)
		return EX_IOERR;
	if (text_is(message, "error", "unfinished"))
		return EX_TEMPFAIL;
	if (refused)
		return text_is(message, "error", "usage") ? EX_USAGE : EXIT_FAILURE;
	return verb == VERB_STATUS && json_array_size(json_object_get(message, "faults"))
		       ? EXIT_FAILURE
		       : EX_OK;
}

static json_t *answered(json_t *message)
{
	if (!message)
		errx(EX_UNAVAILABLE, "simond has stopped answering; see systemctl status simond");
	return message;
}

static bool is_stream(enum verb verb)
{
	return verb == VERB_WATCH || verb == VERB_FRAMES;
}

static int converse(struct client *client, const char *line, enum verb verb, bool json)
{
	for (json_t *message = client_ask(client, line);; message = client_read(client, -1)) {
		int status = print_message(answered(message), verb, json);

		json_decref(message);
		if (status != EX_OK || !is_stream(verb))
			return status;
	}
}

static int use_records(const struct options *options, const char *command, const char *file)
{
	enum table_form form = options->json ? TABLE_JSON : TABLE_PLAIN;
	enum report report = strcmp(command, "days") == 0 ? REPORT_DAYS : REPORT_PERIODS;
	struct client client;
	int status;

	connect_or_exit(&client, options->socket, true);
	if (file)
		status = history_restore(&client, file);
	else if (strcmp(command, "backup") == 0)
		status = history_report(options->socket, REPORT_BACKUP, form);
	else if (strcmp(command, "undo-restore") == 0)
		status = history_undo_restore(&client, options->socket);
	else
		status =
			history_report(options->socket, report, options->csv ? TABLE_COMMAS : form);
	client_close(&client);
	return status;
}

static int ask(const struct options *options, int count, char **words)
{
	/* Longer than a request may be, so that a line which is cut short is still refused. */
	char line[REQUEST_LIMIT + 2] = "";
	struct request request;
	struct client client;
	int status;

	for (int i = 0; i < count; i++)
		snprintf(line + strlen(line), sizeof(line) - strlen(line), "%s%s", i ? " " : "",
			 words[i]);
	if (!request_parse(&request, text_sanitize(line), strlen(line))) {
		json_t *refusal = make_refusal("usage", request.problem);

		status = print_message(refusal, VERB_EVENT, options->json);
		json_decref(refusal);
		return status;
	}
	connect_or_exit(&client, options->socket, !is_stream(request.command->verb));
	if (!*request.condition)
		snprintf(line, sizeof(line), "%s %.200s", request.command->name, request.argument);
	status = converse(&client, line, request.command->verb, options->json);
	client_close(&client);
	return status;
}

static int open_panel(const char *socket)
{
	struct client client;
	int status;

	connect_or_exit(&client, socket, false);
	catch_quit_signals();
	status = panel_run(&client, socket);
	client_close(&client);
	return status;
}

int main(int argc, char **argv)
{
	static const struct option known[] = {
		{ "socket", required_argument, NULL, 's' },
		{ "json", no_argument, NULL, 'j' },
		{ "csv", no_argument, NULL, 'C' },
		{ "demo", no_argument, NULL, 'd' },
		{ "web", no_argument, NULL, 'w' },
		{ "setup", no_argument, NULL, 'u' },
		{ "config", required_argument, NULL, 'c' },
		{ "game", required_argument, NULL, 'g' },
		{ "help", no_argument, NULL, 'h' },
		{ "version", no_argument, NULL, 'V' },
		{ 0 },
	};
	struct options options = { .socket = DEFAULT_SOCKET };
	const char *lone;
	bool is_table;
	int option;

	while ((option = getopt_long(argc, argv, "h", known, NULL)) >= 0) {
		if (option == 's')
			options.socket = optarg;
		else if (option == 'j')
			options.json = true;
		else if (option == 'C')
			options.csv = true;
		else if (option == 'd')
			options.play.demo = true;
		else if (option == 'u')
			options.play.web = options.play.setup = true;
		else if (option == 'w')
			options.play.web = true;
		else if (option == 'c')
			options.play.config = optarg;
		else if (option == 'g')
			options.play.game = optarg;
		else if (option == 'V')
			return puts("simonctl " VERSION) < 0;
		else
			return option == 'h' ? usage(stdout, EX_OK) : usage(stderr, EX_USAGE);
	}
	lone = optind == argc - 1 ? argv[optind] : "";
	is_table = strcmp(lone, "days") == 0 || strcmp(lone, "periods") == 0;
	if (strcmp(lone, "play") == 0)
		return play_run(&options.play);
	if (optind == argc || options.play.demo || options.play.web || options.play.config ||
	    options.play.game || (options.csv && !is_table))
		return usage(stderr, EX_USAGE);
	if (is_table || strcmp(lone, "backup") == 0 || strcmp(lone, "undo-restore") == 0)
		return use_records(&options, lone, NULL);
	if (strcmp(argv[optind], "restore") == 0 && optind == argc - 2)
		return use_records(&options, argv[optind], argv[optind + 1]);
	if (strcmp(argv[optind], "restore") == 0 || strcmp(argv[optind], "backup") == 0)
		errx(EX_USAGE, "write simonctl backup >FILE, or simonctl restore FILE");
	if (strcmp(lone, "panel") == 0)
		return open_panel(options.socket);
	return ask(&options, argc - optind, argv + optind);
}
