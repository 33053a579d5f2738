#include <ctype.h>
#include <curses.h>
#include <err.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>
#include <unistd.h>

#include "tools/simonctl/panel.h"
#include "tools/simonctl/quit.h"
#include "tools/simonctl/screen.h"

#define CONTROL_C 3
#define ESCAPE 27
#define FOCUS_LOST "[O"
#define SEQUENCE_TIMEOUT_MS 50
#define RECONNECT_MS 500

struct panel {
	struct client *client;
	struct screen screen;
	json_t *frame;
	char refusal[200];
	int clicked;	    /* the pad that the mouse holds down, from 1; 0 for none */
	const char *socket; /* NULL for the private daemon of simonctl play */
	bool quit;
};

static void report_mouse_and_focus(bool on)
{
	printf("\033[?1000;1004;1006%c", on ? 'h' : 'l');
	fflush(stdout);
}

static void release_clicked_pad(struct panel *panel)
{
	if (panel->clicked)
		client_send(panel->client, "release %d", panel->clicked);
	panel->clicked = 0;
}

/* The control `preset` steps to the next one. */
static void use_control(struct panel *panel, const struct screen_control *control)
{
	const json_t *presets = json_object_get(panel->frame, "presets"), *name;
	size_t i;

	if (strcmp(control->command, "preset") != 0) {
		client_send(panel->client, "%s", control->command);
		return;
	}
	json_array_foreach(presets, i, name) {
		if (text_is(panel->frame, "preset", json_string_value(name)))
			client_send(panel->client, "preset %s",
				    json_string_value(json_array_get(
					    presets, (i + 1) % json_array_size(presets))));
	}
}

static void on_click(struct panel *panel, int row, int column)
{
	for (int pad = 0; pad < MAX_PADS; pad++) {
		if (area_holds(&panel->screen.pad[pad], row, column)) {
			panel->clicked = pad + 1;
			client_send(panel->client, "press %d", panel->clicked);
		}
	}
	for (int i = 0; i < screen_control_count; i++) {
		if (area_holds(&panel->screen.control[i], row, column))
			use_control(panel, &screen_controls[i]);
	}
}

/* Handles a mouse report: "[<BUTTON;COLUMN;ROW", then M for a press or m for a release. */
static void on_mouse(struct panel *panel, char *report)
{
	long button = strtol(report + 2, &report, 10);
	long column = *report == ';' ? strtol(report + 1, &report, 10) : 0;
	long row = *report == ';' ? strtol(report + 1, &report, 10) : 0;

	release_clicked_pad(panel);
	if (button == 0 && *report == 'M')
		on_click(panel, (int)row - 1, (int)column - 1);
}

/*
 * Reads an escape sequence. Curses knows only the sequences in the terminal's description, and
 * would return any other as separate keys, whose digits would press pads.
 */
static void on_escape(struct panel *panel)
{
	char sequence[32] = "";

	timeout(SEQUENCE_TIMEOUT_MS);
	for (int i = 0; i < LENGTH(sequence) - 1; i++) {
		int key = getch();

		sequence[i] = (char)MAX(key, 0);
		if (key == ERR || (i ? key >= '@' : key != '[' && key != 'O'))
			break;
	}
	timeout(0);
	if (strncmp(sequence, "[<", 2) == 0)
		on_mouse(panel, sequence);
	else if (strcmp(sequence, FOCUS_LOST) == 0 && !panel->socket &&
		 number_of(panel->frame, "round"))
		client_send(panel->client, "interrupt");
}

static void on_character(struct panel *panel, int key)
{
	const char *pad = key ? strchr(PAD_KEYS, key) : NULL;

	panel->quit |= key == 'q' || key == CONTROL_C;
	panel->screen.shows_help ^= key == '?';
	if (pad)
		client_send(panel->client, "tap %d", (int)strlen(PAD_KEYS) - (int)strlen(pad) + 1);
	if (key == ' ' || key == '\n')
		key = (unsigned char)screen_controls[0].key;
	for (int i = 0; i < screen_control_count; i++) {
		if (key == screen_controls[i].key)
			use_control(panel, &screen_controls[i]);
	}
}

static void read_keys(struct panel *panel)
{
	int key;

	while ((key = getch()) != ERR) {
		if (key == ESCAPE)
			on_escape(panel);
		else if (key < 0x80)
			on_character(panel, tolower(key));
	}
}

/* Reads the daemon's pending messages. Returns false if the connection is lost. */
static bool read_messages(struct panel *panel)
{
	do {
		json_t *message = client_read(panel->client, 1000);

		if (!message)
			return false;
		if (text_is(message, "event", "frame")) {
			if (!text_is(message, "phase", text_of(panel->frame, "phase")))
				panel->refusal[0] = '\0';
			json_decref(panel->frame);
			panel->frame = json_incref(message);
		} else if (json_object_get(message, "ok")) {
			snprintf(panel->refusal, sizeof(panel->refusal), "%s",
				 text_of(message, "message"));
		}
		json_decref(message);
	} while (client_pending(panel->client));
	return true;
}

static void reconnect(struct panel *panel)
{
	if (client_open(panel->client, panel->socket, false))
		client_send(panel->client, "frames");
}

static void disconnect(struct panel *panel)
{
	client_close(panel->client);
	json_decref(panel->frame);
	panel->frame = NULL;
	panel->clicked = 0;
}

static bool serve(struct panel *panel)
{
	client_send(panel->client, "frames");
	while (!panel->quit && !quit_signal) {
		struct pollfd fds[] = { { .fd = STDIN_FILENO, .events = POLLIN },
					{ .fd = panel->client->fd, .events = POLLIN } };

		/* A resize interrupts poll(), and curses then reports the resize as a key. */
		if (poll(fds, LENGTH(fds), panel->client->fd < 0 ? RECONNECT_MS : -1) == 0)
			reconnect(panel);
		if (fds[1].revents && !read_messages(panel)) {
			if (!panel->socket)
				return quit_signal;
			disconnect(panel);
		}
		panel->quit = fds[0].revents & (POLLHUP | POLLERR);
		read_keys(panel);
		screen_draw(&panel->screen, panel->frame, panel->refusal);
	}
	return true;
}

int panel_run(struct client *client, const char *socket)
{
	struct panel panel = { .client = client, .socket = socket };
	bool served;

	setlocale(LC_CTYPE, "");
	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || !newterm(NULL, stdout, stdin)) {
		warnx("the panel needs a terminal, with TERM set; without one, use simonctl watch "
		      "or simonctl play --demo");
		return EX_USAGE;
	}
	raw();
	noecho();
	curs_set(0);
	timeout(0);
	screen_init(&panel.screen);
	report_mouse_and_focus(true);

	served = serve(&panel);

	report_mouse_and_focus(false);
	endwin();
	json_decref(panel.frame);
	if (!served)
		warnx("%s", panel.frame ? "simond has stopped" : panel.refusal);
	return served ? EX_OK : EX_UNAVAILABLE;
}
