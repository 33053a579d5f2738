#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "board/bank.h"
#include "board/gpio/request.h"
#include "board/runtime/clock.h"

/* How often a closed contact is read again, so that a lost edge cannot leave it down. */
#define REREAD MS(500)

struct bank {
	struct gpio_line *button[BUTTON_COUNT];
	struct gpio_line *output[OUTPUT_COUNT];
	uint32_t buttons, outputs; /* those claimed */
	uint32_t announced;	   /* those whose first level was sent */
	uint32_t closed;	   /* as last heard */
	uint32_t active;
	usec_t reread_at;
};

static void send_edge(struct device *device, const struct edge *edge)
{
	const struct bank_settings *settings = device->settings;

	/* A full pipe means that the loop has stopped; the next reread makes up for the loss. */
	while (write(settings->pipe, edge, sizeof(*edge)) < 0 && errno == EINTR)
		;
}

static void remember(struct device *device, const struct edge *edge)
{
	struct bank *bank = device->state;

	if (edge->closed && !bank->closed) {
		bank->reread_at = edge->time + REREAD;
		device->due = MIN(device->due, bank->reread_at);
	}
	bank->closed = (bank->closed & ~BIT(edge->button)) | (edge->closed ? BIT(edge->button) : 0);
}

static int read_level(struct device *device, int button, enum signal signal, struct edge *edge)
{
	const struct bank_settings *settings = device->settings;
	struct bank *bank = device->state;
	usec_t before = clock_now();
	int level = gpio_get(bank->button[button]);

	if (level < 0)
		return line_lost(device, &settings->button[button]);
	*edge = (struct edge){ before, (uint8_t)button, (uint8_t)signal, level };
	remember(device, edge);
	return 0;
}

static int send_levels(struct device *device, uint32_t buttons, enum signal signal)
{
	FOR_EACH_BIT(button, buttons) {
		struct edge edge;

		if (read_level(device, button, signal, &edge) < 0)
			return -1;
		send_edge(device, &edge);
	}
	return 0;
}

static int claim_lines(struct device *device, int epoll)
{
	const struct bank_settings *settings = device->settings;
	struct bank *bank = device->state;
	struct claimer claimer = { .device = device, .header = settings->header };

	for (int i = 0; i < BUTTON_COUNT; i++) {
		struct epoll_event watch = { .events = EPOLLIN, .data.u32 = (uint32_t)i };

		if (!settings->button[i].wired)
			continue;
		bank->button[i] = line_request(&claimer, &settings->button[i], GPIO_EDGES, false);
		if (!bank->button[i])
			return -1;
		bank->buttons |= BIT(i);
		if (epoll_ctl(epoll, EPOLL_CTL_ADD, gpio_fd(bank->button[i]), &watch) < 0)
			return line_lost(device, &settings->button[i]);
	}
	/* All start inactive, so that a bank that keeps failing here never clicks the relay. */
	for (int i = 0; i < OUTPUT_COUNT; i++) {
		if (!settings->output[i].wired)
			continue;
		bank->output[i] = line_request(&claimer, &settings->output[i], GPIO_OUTPUT, false);
		if (!bank->output[i])
			return -1;
		bank->outputs |= BIT(i);
	}
	device_describe(device, "%d buttons, %d outputs", bit_count(bank->buttons),
			bit_count(bank->outputs));
	bank->announced = bank->buttons;
	return send_levels(device, bank->buttons, SIGNAL_FIRST);
}

static int bank_open(struct device *device)
{
	const struct bank_settings *settings = device->settings;

	return claim_lines(device, settings->epoll);
}

static int bank_serve(struct device *device, usec_t now)
{
	const struct bank_settings *settings = device->settings;
	struct bank *bank = device->state;
	uint32_t wanted = *(const uint32_t *)device->value & bank->outputs;

	FOR_EACH_BIT(output, wanted ^ bank->active) {
		if (gpio_set(bank->output[output], wanted & BIT(output)) < 0)
			return line_lost(device, &settings->output[output]);
		bank->active ^= BIT(output);
	}
	if (bank->closed && now >= bank->reread_at) {
		bank->reread_at = now + REREAD;
		if (send_levels(device, bank->closed, SIGNAL_LEVEL) < 0)
			return -1;
	}
	if (bank->closed)
		device->due = bank->reread_at;
	return 0;
}

static void bank_close(struct device *device)
{
	struct bank *bank = device->state;

	/* A Pi's kernel leaves a released line as it was driven. */
	FOR_EACH_BIT(output, bank->active)
		gpio_set(bank->output[output], false);
	FOR_EACH_BIT(output, bank->outputs)
		gpio_release(bank->output[output]);
	FOR_EACH_BIT(button, bank->buttons)
		gpio_release(bank->button[button]);
	FOR_EACH_BIT(button, bank->announced)
		send_edge(device,
			  &(struct edge){ clock_now(), (uint8_t)button, SIGNAL_FIRST, false });
}

static int read_edges(struct device *device, int button, struct edge edges[BANK_READ_MAX])
{
	const struct bank_settings *settings = device->settings;
	struct bank *bank = device->state;
	struct gpio_edge raw[GPIO_QUEUE];
	int count = gpio_read(bank->button[button], raw);

	if (count <= 0)
		return count == 0 || errno == EAGAIN ? 0
						     : line_lost(device, &settings->button[button]);
	for (int i = 0; i < count; i++)
		edges[i] =
			(struct edge){ raw[i].time, (uint8_t)button, SIGNAL_EDGE, raw[i].active };
	if (count == GPIO_QUEUE)
		return read_level(device, button, SIGNAL_LEVEL, &edges[count]) < 0 ? -1 : count + 1;
	remember(device, &edges[count - 1]);
	return count;
}

int bank_read(struct device *device, int button, struct edge edges[BANK_READ_MAX])
{
	const struct bank *bank = device->state;
	int count = device->open && bank->button[button] ? read_edges(device, button, edges) : 0;

	if (count < 0)
		device_drop(device, clock_now());
	return MAX(count, 0);
}

const struct device_type bank_device = {
	.name = "gpio",
	.settings_size = sizeof(struct bank_settings),
	.value_size = sizeof(uint32_t),
	.state_size = sizeof(struct bank),
	.open = bank_open,
	.serve = bank_serve,
	.close = bank_close,
};

static int remote_open(struct device *device)
{
	int epoll = epoll_create1(EPOLL_CLOEXEC);

	device->fds[device->fd_count++] = (struct pollfd){ .fd = epoll, .events = POLLIN };
	return claim_lines(device, epoll);
}

static int remote_serve(struct device *device, usec_t now)
{
	struct epoll_event ready[BUTTON_COUNT];

	for (int i = epoll_wait(device->fds[0].fd, ready, LENGTH(ready), 0); i-- > 0;) {
		struct edge edges[BANK_READ_MAX];
		int count = read_edges(device, (int)ready[i].data.u32, edges);

		if (count < 0)
			return -1;
		for (int j = 0; j < count; j++)
			send_edge(device, &edges[j]);
	}
	return bank_serve(device, now);
}

static void remote_close(struct device *device)
{
	bank_close(device);
	close(device->fds[0].fd);
}

const struct device_type remote_bank_device = {
	.name = "expanders",
	.settings_size = sizeof(struct bank_settings),
	.value_size = sizeof(uint32_t),
	.state_size = sizeof(struct bank),
	.open = remote_open,
	.serve = remote_serve,
	.close = remote_close,
};
