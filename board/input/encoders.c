/*
 * Buttons on USB encoders and keyboards. The loop reads their events. Opening an input device can
 * take 50 ms, so a search thread does that. While an encoder is missing, the loop sends the thread
 * a struct search each second, and the thread sends it back with the results filled in.
 *
 * The two threads share only a socket pair. So the loop never waits for the search thread, not even
 * to end it: the loop closes its socket, and the thread ends when it notices.
 */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "board/driver.h"
#include "board/input/evdev.h"
#include "board/runtime/worker.h"
#include "common/clock.h"
#include "common/must.h"

#define SEARCH_INTERVAL SECONDS(1)
/* An event is fresh for this many microseconds, which is less than the time between USB reports. */
#define FRESH_EVENT_AGE 500

struct encoder_settings {
	char device[MAX_INPUTS][INPUT_NAME_SIZE];
	uint32_t buttons[MAX_INPUTS];
	struct pin button[BUTTON_COUNT];
	struct edge_sink sink;
};

struct input {
	struct device *device;
	struct libevdev *evdev; /* NULL while the encoder is missing */
	uint32_t buttons;	/* the configured buttons that this encoder has */
	uint32_t closed;
	struct watch watch;
};

struct search {
	/* The request */
	struct encoder_settings settings;
	uint32_t wanted; /* the set of inputs to look for */

	/* The result */
	struct libevdev *found[MAX_INPUTS];	 /* open and grabbed; the receiver owns them */
	char device_names[HEALTH_TEXT_SIZE / 2]; /* the names of the input devices seen, for E2 */
};

struct encoders {
	struct input input[MAX_INPUTS];
	int socket; /* to the search thread */
	struct watch watch;
	bool searching, searched;
	usec_t search_at;
	char device_names[HEALTH_TEXT_SIZE / 2];
};

static unsigned type_of(const struct pin *pin)
{
	return pin->direction ? EV_ABS : EV_KEY;
}

static uint32_t buttons_on(const struct libevdev *evdev, const struct encoder_settings *settings,
			   int input)
{
	uint32_t buttons = 0;

	FOR_EACH_BIT(button, settings->buttons[input]) {
		const struct pin *pin = &settings->button[button];

		if (libevdev_has_event_code(evdev, type_of(pin), (unsigned)pin->line))
			buttons |= BIT(button);
	}
	return buttons;
}

/*
 * Grabs the node that matches `input`, and moves it from `nodes` to the search's result. One
 * keyboard can make several nodes with one name, so prefer the node with the most wanted buttons.
 */
static void claim(struct search *search, int input, struct evdev_node *nodes, int count)
{
	const struct encoder_settings *settings = &search->settings;

	for (int most = bit_count(settings->buttons[input]); most >= 0; most--) {
		for (struct evdev_node *node = nodes; node < nodes + count; node++) {
			if (!node->evdev || !evdev_matches(node->evdev, settings->device[input]) ||
			    bit_count(buttons_on(node->evdev, settings, input)) != most ||
			    libevdev_grab(node->evdev, LIBEVDEV_GRAB) < 0)
				continue;
			libevdev_set_clock_id(node->evdev, CLOCK_MONOTONIC);
			search->found[input] = node->evdev;
			node->evdev = NULL;
			return;
		}
	}
}

static void run_search(struct search *search)
{
	struct evdev_node nodes[MAX_NODES];
	int count = evdev_open_all(nodes);

	/* Inputs with a `device` setting choose first, so that `auto` cannot take their node. */
	for (int automatic = 0; automatic < 2; automatic++) {
		FOR_EACH_BIT(input, search->wanted) {
			if (automatic == !search->settings.device[input][0])
				claim(search, input, nodes, count);
		}
	}
	for (int i = 0; i < count; i++) {
		size_t used = strlen(search->device_names);

		snprintf(search->device_names + used, sizeof(search->device_names) - used,
			 "%s\"%s\"", used ? " or " : "", nodes[i].spelling);
		evdev_close(nodes[i].evdev);
	}
}

/* Runs each search that the loop sends. `argument` points to a socket; the thread frees both. */
static void *search_thread(void *argument)
{
	int *socket = argument;
	struct search search;

	thread_set_priority(0);
	pthread_setname_np(pthread_self(), "encoders");
	while (recv(*socket, &search, sizeof(search), 0) > 0) {
		run_search(&search);
		if (send(*socket, &search, sizeof(search), MSG_NOSIGNAL) > 0)
			continue;
		/* The loop has closed its socket, so nobody else will release these devices. */
		for (int i = 0; i < MAX_INPUTS; i++)
			evdev_close(search.found[i]);
	}
	close(*socket);
	free(socket);
	return NULL;
}

/* Sends a button's level to the queue. An EDGE_CHANGE is sent only if the level has changed. */
static void emit(struct input *input, int button, enum edge_kind kind, usec_t time)
{
	const struct encoder_settings *settings = input->device->settings;
	bool was_closed = input->closed & BIT(button);
	bool closed =
		input->evdev && evdev_closed(input->evdev, &settings->button[button], was_closed);

	input->closed ^= closed == was_closed ? 0 : BIT(button);
	if (closed != was_closed || kind != EDGE_CHANGE)
		edge_emit(&settings->sink, &(struct edge){ time, (uint8_t)button, kind, closed },
			  1);
}

static void emit_all(struct input *input, enum edge_kind kind)
{
	FOR_EACH_BIT(button, input->buttons)
		emit(input, button, kind, clock_now());
}

static void close_input(struct input *input)
{
	evdev_close(input->evdev);
	input->evdev = NULL;
	emit_all(input, EDGE_FIRST);
	input->buttons = 0;
}

static usec_t time_of(const struct input_event *event)
{
	return SECONDS(event->input_event_sec) + (usec_t)event->input_event_usec;
}

/* Sends the edge for an event. libevdev keeps each key's level, so a key repeat is no edge. */
static void handle_event(struct input *input, const struct input_event *event)
{
	const struct encoder_settings *settings = input->device->settings;

	FOR_EACH_BIT(button, input->buttons) {
		const struct pin *pin = &settings->button[button];

		if (event->code == pin->line && event->type == type_of(pin))
			emit(input, button, EDGE_CHANGE, time_of(event));
	}
}

/*
 * Reads the waiting events. With `stop_at_press` it returns after a fresh press, so that the lamp
 * lights sooner, and makes the device due so that the rest are read next.
 */
static void read_events(struct input *input, bool stop_at_press)
{
	uint32_t closed = input->closed;
	struct input_event event;
	int result;

	while ((result = libevdev_next_event(input->evdev, LIBEVDEV_READ_FLAG_NORMAL, &event)) >=
	       0) {
		if (result == LIBEVDEV_READ_STATUS_SUCCESS) {
			handle_event(input, &event);
			if (stop_at_press && (input->closed & ~closed) &&
			    clock_now() < time_of(&event) + FRESH_EVENT_AGE)
				break;
			continue;
		}
		/* The kernel dropped events. Let libevdev catch up, and then send every level. */
		while (libevdev_next_event(input->evdev, LIBEVDEV_READ_FLAG_SYNC, &event) >= 0)
			;
		emit_all(input, EDGE_OVERFLOW);
	}
	if (result != -EAGAIN)
		input->device->due = 0;
	if (result < 0 && result != -EAGAIN)
		close_input(input);
}

static void on_ready(void *context)
{
	read_events(context, true);
}

/* Reads the result of a search, if one is waiting, and starts to use the encoders in it. */
static void on_search_result(void *context)
{
	struct device *device = context;
	struct encoders *encoders = device->state;
	struct search search;

	if (recv(encoders->socket, &search, sizeof(search), MSG_DONTWAIT) <= 0)
		return;
	device->due = 0;
	encoders->search_at = clock_now() + SEARCH_INTERVAL;
	encoders->searching = false;
	encoders->searched = true;
	strcpy(encoders->device_names, search.device_names);
	FOR_EACH_BIT(i, search.wanted) {
		struct input *input = &encoders->input[i];
		struct libevdev *evdev = search.found[i];

		if (!evdev)
			continue;
		*input = (struct input){ device, evdev, buttons_on(evdev, device->settings, i),
					 .watch = { on_ready, input } };
		emit_all(input, EDGE_FIRST);
		if (poller_add(device->poller, libevdev_get_fd(evdev), &input->watch) < 0)
			close_input(input);
	}
}

static uint32_t missing_inputs(const struct device *device)
{
	const struct encoder_settings *settings = device->settings;
	const struct encoders *encoders = device->state;
	uint32_t missing = 0;

	for (int i = 0; i < MAX_INPUTS; i++)
		missing |= settings->buttons[i] && !encoders->input[i].evdev ? BIT(i) : 0;
	return missing;
}

/* Writes the status of input `i`. Returns whether it is present and has all its buttons. */
static bool describe_input(const struct device *device, int i, FILE *out)
{
	const struct encoder_settings *settings = device->settings;
	const struct encoders *encoders = device->state;
	const struct input *input = &encoders->input[i];
	uint32_t lacking = settings->buttons[i] & ~input->buttons;
	char text[INPUT_NAME_SIZE];

	if (!input->evdev) {
		fprintf(out, "[input %d], %s, is unplugged or busy; plug it in%s%s", i + 1,
			settings->device[i][0] ? settings->device[i] : "a joystick or gamepad",
			*encoders->device_names ? ", or set device = " : "",
			encoders->device_names);
		return false;
	}
	fprintf(out, "[input %d] is %s", i + 1,
		evdev_squeeze_spaces(text, libevdev_get_name(input->evdev)));
	if (lacking)
		fprintf(out, ", which has no %s; simond --setup finds each button's name",
			pin_name(&settings->button[__builtin_ctz(lacking)], text));
	return !lacking;
}

static int describe(struct device *device)
{
	const struct encoder_settings *settings = device->settings;
	const struct encoders *encoders = device->state;
	struct health *health = &device->health;
	FILE *out = fmemopen(memset(health->text, 0, HEALTH_TEXT_SIZE), HEALTH_TEXT_SIZE - 1, "w");
	bool healthy = true;

	health->working.buttons = 0;
	for (int i = 0; out && i < MAX_INPUTS; i++) {
		if (!settings->buttons[i])
			continue;
		fputs(ftell(out) ? ". " : "", out);
		healthy &= describe_input(device, i, out);
		health->working.buttons |= encoders->input[i].buttons;
	}
	if (out)
		fclose(out);
	return healthy ? 0 : DEVICE_DEGRADED;
}

static int encoders_open(struct device *device)
{
	struct encoders *encoders = device->state;
	int pair[2], *thread_socket = must_alloc(sizeof(int));
	pthread_t thread;

	must(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair), "socketpair");
	encoders->socket = pair[0];
	*thread_socket = pair[1];
	encoders->watch = (struct watch){ on_search_result, device };
	must(poller_add(device->poller, encoders->socket, &encoders->watch), "epoll_ctl");
	errno = pthread_create(&thread, NULL, search_thread, thread_socket);
	must(-errno, "pthread_create");
	pthread_detach(thread);
	return 0;
}

static int encoders_serve(struct device *device, usec_t now)
{
	struct encoders *encoders = device->state;

	for (int i = 0; i < MAX_INPUTS; i++) {
		if (encoders->input[i].evdev)
			read_events(&encoders->input[i], false);
	}
	if (missing_inputs(device) && !encoders->searching && now >= encoders->search_at) {
		const struct encoder_settings *settings = device->settings;
		struct search search = { *settings, missing_inputs(device) };

		encoders->searching =
			send(encoders->socket, &search, sizeof(search), MSG_DONTWAIT) > 0;
		encoders->search_at = now + SEARCH_INTERVAL;
	}
	if (missing_inputs(device) && !encoders->searching)
		device->due = encoders->search_at;
	return encoders->searched ? describe(device) : 0;
}

static void encoders_close(struct device *device)
{
	struct encoders *encoders = device->state;

	/* No result can arrive after shutdown(), but an earlier one may hold open devices. */
	shutdown(encoders->socket, SHUT_RDWR);
	on_search_result(device);
	close(encoders->socket);
	for (int i = 0; i < MAX_INPUTS; i++)
		close_input(&encoders->input[i]);
}

static bool plan(const struct board_settings *board, struct plan *plan)
{
	struct encoder_settings *settings = plan->settings;

	memcpy(settings->device, board->input, sizeof(settings->device));
	memcpy(&settings->sink, &plan->sink, sizeof(settings->sink));
	for (int button = 0; button < BUTTON_COUNT; button++) {
		const struct pin *pin = &board->button[button];

		if (!pin->wired || !pin->input)
			continue;
		memcpy(&settings->button[button], pin, sizeof(*pin));
		settings->buttons[pin->input - 1] |= BIT(button);
		plan->parts.buttons |= BIT(button);
	}
	return plan->parts.buttons;
}

const struct driver encoders_driver = {
	.device = {
		.name = "encoders",
		.settings_size = sizeof(struct encoder_settings),
		.state_size = sizeof(struct encoders),
		.open = encoders_open,
		.serve = encoders_serve,
		.close = encoders_close,
	},
	.kind = DRIVER_LINES,
	.on_loop = true,
	.plan = plan,
};
