#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/text.h"
#include "daemon/setup/dialog.h"

static volatile sig_atomic_t stopped;
static char line[ANSWER_SIZE];

static void on_signal(int number)
{
	stopped = true;
}

void dialog_begin(void)
{
	static const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE };

	for (int i = 0; i < LENGTH(numbers); i++)
		sigaction(numbers[i], &(struct sigaction){ .sa_handler = on_signal }, NULL);
	/* Ignore Ctrl+Z: a suspended set-up would leave a lamp lit. */
	signal(SIGTSTP, SIG_IGN);
}

bool dialog_stopped(void)
{
	return stopped;
}

void dialog_say(const char *format, ...)
{
	char text[1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	if (!stopped)
		puts(text_sanitize(text));
	fflush(stdout);
}

bool dialog_wait(usec_t duration)
{
	static size_t length;
	struct pollfd typed = { .fd = STDIN_FILENO, .events = POLLIN };
	char character;

	while (!stopped && poll(&typed, 1, (int)(duration / MS(1))) > 0) {
		if (read(STDIN_FILENO, &character, 1) < 1) {
			stopped = true;
		} else if (character == '\n') {
			while (length && strchr(" \r", line[length - 1]))
				length--;
			line[length] = '\0';
			length = 0;
			return true;
		} else if (length < sizeof(line) - 1 && (length || character != ' ')) {
			line[length++] = character;
		}
	}
	return stopped;
}

const char *dialog_ask(const char *question, const char *default_answer)
{
	if (!stopped)
		printf("%s [%s] ", question, default_answer);
	fflush(stdout);
	while (!dialog_wait(MS(200)))
		;
	return stopped || !*line ? default_answer : text_sanitize(line);
}

bool dialog_confirm(const char *question, bool default_answer)
{
	const char *answer;

	do
		answer = dialog_ask(question, default_answer ? "yes" : "no");
	while (!strchr("yYnN", *answer));
	return !stopped && strchr("yY", *answer);
}

void dialog_drop_input(void)
{
	tcflush(STDIN_FILENO, TCIFLUSH);
}
