/* How the files of simonctl call each other. Functions that return an int give an exit status. */
#pragma once

#include <jansson.h>
#include <signal.h>

#include "core/base.h"

/* link.c: a connection to simond. */
struct client {
	int fd;
	size_t length;
	char buffer[16384];
};

/* Sets errno on failure. */
bool client_open(struct client *client, const char *path);
void client_close(struct client *client);
__attribute__((format(printf, 2, 3))) void client_send(struct client *client, const char *format,
						       ...);
/* Whether client_read() has a message without waiting. */
bool client_pending(const struct client *client);
/* The caller owns the message. NULL if the daemon has gone, or after `timeout` ms (-1: never). */
json_t *client_read(struct client *client, int timeout);

/* A field of a message: "", 0 or false if it is not there. */
const char *text_of(const json_t *message, const char *key);
int number_of(const json_t *message, const char *key);
bool flag_of(const json_t *message, const char *key);
bool text_is(const json_t *message, const char *key, const char *text);
/* Whether the phase takes that control now. */
bool accepts(const json_t *status, const char *word);

/* words.c: messages as a person reads them. */
void print_for_people(const json_t *message);
/* The practice key as "1 3 1", or "" if it is not shown. */
const char *words_key(const json_t *status, char text[3 * MAX_STEPS + 1]);
/* What the player should know or do now. */
const char *words_prompt(const json_t *status);

/* panel.c. A panel that `owns` the cabinet interrupts its game on losing focus. */
int panel_run(struct client *client, bool owns);
/* demo.c */
int demo_run(struct client *client);

/* play.c */
struct play_options {
	const char *config;
	const char *game;
	bool demo;
};

int play_run(const struct play_options *given);

/* main.c: set by SIGINT, SIGTERM and SIGHUP once they are caught, so that there is a clean-up. */
extern volatile sig_atomic_t quit_signal;
void catch_quit_signals(void);
