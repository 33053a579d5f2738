#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/text.h"
#include "daemon/setup/dialog.h"

#define PHONE_SILENCE SECONDS(15)
#define TEXT_SIZE 1024

static volatile sig_atomic_t stopped;
static bool on_phone;
static usec_t heard_at;
static char line[ANSWER_SIZE];

static void on_signal(int number)
{
	stopped = true;
}

void dialog_begin(bool with_phone)
{
	static const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE };
	sigset_t none;

	for (int i = 0; i < LENGTH(numbers); i++)
		sigaction(numbers[i], &(struct sigaction){ .sa_handler = on_signal }, NULL);
	/* Ignore Ctrl+Z: a suspended set-up would leave a lamp lit. */
	signal(SIGTSTP, SIG_IGN);
	/* A child of the daemon begins with the daemon's blocked signals. */
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	on_phone = with_phone;
	heard_at = clock_now();
}

bool dialog_stopped(void)
{
	return stopped;
}

void dialog_send(json_t *message)
{
	if (!stopped && json_dumpf(message, stdout, JSON_COMPACT) == 0)
		putchar('\n');
	fflush(stdout);
	json_decref(message);
}

void dialog_say(const char *format, ...)
{
	char text[TEXT_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	text_sanitize(text);
	if (on_phone)
		dialog_send(json_pack("{ss}", "note", text + strspn(text, " ")));
	else if (!stopped)
		puts(text);
	fflush(stdout);
}

void dialog_prompt(const char *otherwise, const char *format, ...)
{
	char text[TEXT_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	if (on_phone)
		dialog_send(json_pack("{ss+ ss ss*}", "text", text_sanitize(text), ".", "kind",
				      "press", "otherwise", otherwise));
	else
		dialog_say("%s%s%s.", text, otherwise ? ", or press Enter if " : "",
			   otherwise ? otherwise : "");
}

bool dialog_wait(usec_t duration)
{
	static size_t length;
	struct pollfd typed = { .fd = STDIN_FILENO, .events = POLLIN };
	usec_t deadline = clock_now() + duration;
	char character;

	while (!stopped && poll(&typed, 1, (int)(MAX(deadline - clock_now(), 0) / MS(1))) > 0) {
		heard_at = clock_now();
		if (read(STDIN_FILENO, &character, 1) < 1) {
			stopped = true;
		} else if (character == '\n') {
			while (length && strchr(" \r", line[length - 1]))
				length--;
			line[length] = '\0';
			length = 0;
			return true;
		} else if (character && length < sizeof(line) - 1 && (length || character != ' ')) {
			line[length++] = character;
		}
	}
	if (on_phone && clock_now() > heard_at + PHONE_SILENCE)
		stopped = true;
	return stopped;
}

const char *dialog_read(void)
{
	while (!dialog_wait(MS(200)))
		;
	return stopped ? "" : text_sanitize(line);
}

static json_t *describe(const struct question *question)
{
	json_t *choices = json_array(), *gpios = json_array();

	for (int i = 0; question->choice && question->choice(i); i++)
		json_array_append_new(choices, json_string(question->choice(i)));
	FOR_EACH_BIT(gpio, question->gpios)
		json_array_append_new(gpios, json_integer(gpio));
	return json_pack("{ss ss ss so so si}", "text", question->text, "kind", question->kind,
			 "default", question->default_answer, "choices", choices, "gpios", gpios,
			 "most", question->most);
}

const char *dialog_ask(struct question question)
{
	const char *answer;

	if (on_phone)
		dialog_send(describe(&question));
	else if (!stopped)
		printf("%s [%s] ", question.text, question.default_answer);
	fflush(stdout);
	answer = dialog_read();
	return *answer ? answer : question.default_answer;
}

bool dialog_confirm(const char *text, bool default_answer)
{
	const char *answer;

	do
		answer = dialog_ask(
			(struct question){ text, default_answer ? "yes" : "no", "confirm" });
	while (!strchr("yYnN", *answer));
	return !stopped && strchr("yY", *answer);
}

void dialog_drop_input(void)
{
	tcflush(STDIN_FILENO, TCIFLUSH);
}
