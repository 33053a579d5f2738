#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "board/bank.h"
#include "board/gpio/request.h"
#include "board/runtime/clock.h"

/* How often a closed contact is read again, so that a lost edge cannot leave it down. */
#define REREAD MS(500)

struct port {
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
	const struct port_settings *settings = device->settings;

	/* A full pipe means that the loop has stopped; the next reread makes up for the loss. */
	while (write(settings->pipe, edge, sizeof(*edge)) < 0 && errno == EINTR)
		;
}

static void remember(struct device *device, const struct edge *edge)
{
	struct port *port = device->state;

	if (edge->closed && !port->closed) {
		port->reread_at = edge->time + REREAD;
		device->due = MIN(device->due, port->reread_at);
	}
	port->closed = (port->closed & ~BIT(edge->button)) | (edge->closed ? BIT(edge->button) : 0);
}

static int read_level(struct device *device, int button, enum signal signal, struct edge *edge)
{
	const struct port_settings *settings = device->settings;
	struct port *port = device->state;
	usec_t before = clock_now();
	int level = gpio_get(port->button[button]);

	if (level < 0)
		return claim_lost(device, &settings->button[button]);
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
	const struct port_settings *settings = device->settings;
	struct port *port = device->state;
	struct claimer claimer = { .device = device, .header = settings->header };

	for (int i = 0; i < BUTTON_COUNT; i++) {
		struct epoll_event watch = { .events = EPOLLIN, .data.u32 = (uint32_t)i };

		if (!settings->button[i].wired)
			continue;
		port->button[i] = claim_line(&claimer, &settings->button[i], GPIO_EDGES, false);
		if (!port->button[i])
			return -1;
		port->buttons |= BIT(i);
		if (epoll_ctl(epoll, EPOLL_CTL_ADD, gpio_fd(port->button[i]), &watch) < 0)
			return claim_lost(device, &settings->button[i]);
	}
	/* All start inactive, so that a port that keeps failing here never clicks the relay. */
	for (int i = 0; i < OUTPUT_COUNT; i++) {
		if (!settings->output[i].wired)
			continue;
		port->output[i] = claim_line(&claimer, &settings->output[i], GPIO_OUTPUT, false);
		if (!port->output[i])
			return -1;
		port->outputs |= BIT(i);
	}
	device_describe(device, "%d buttons, %d outputs", bit_count(port->buttons),
			bit_count(port->outputs));
	port->announced = port->buttons;
	return send_levels(device, port->buttons, SIGNAL_FIRST);
}

static int port_open(struct device *device)
{
	const struct port_settings *settings = device->settings;

	return claim_lines(device, settings->epoll);
}

static int port_serve(struct device *device, usec_t now)
{
	const struct port_settings *settings = device->settings;
	struct port *port = device->state;
	uint32_t wanted = *(const uint32_t *)device->value & port->outputs;

	FOR_EACH_BIT(output, wanted ^ port->active) {
		if (gpio_set(port->output[output], wanted & BIT(output)) < 0)
			return claim_lost(device, &settings->output[output]);
		port->active ^= BIT(output);
	}
	if (port->closed && now >= port->reread_at) {
		port->reread_at = now + REREAD;
		if (send_levels(device, port->closed, SIGNAL_LEVEL) < 0)
			return -1;
	}
	if (port->closed)
		device->due = port->reread_at;
	return 0;
}

static void port_close(struct device *device)
{
	struct port *port = device->state;

	/* A Pi's kernel leaves a released line as it was driven. */
	FOR_EACH_BIT(output, port->active)
		gpio_set(port->output[output], false);
	FOR_EACH_BIT(output, port->outputs)
		gpio_release(port->output[output]);
	FOR_EACH_BIT(button, port->buttons)
		gpio_release(port->button[button]);
	FOR_EACH_BIT(button, port->announced)
		send_edge(device,
			  &(struct edge){ clock_now(), (uint8_t)button, SIGNAL_FIRST, false });
}

static int read_edges(struct device *device, int button, struct edge edges[PORT_READ_MAX])
{
	const struct port_settings *settings = device->settings;
	struct port *port = device->state;
	struct gpio_edge raw[GPIO_QUEUE];
	int count = gpio_read(port->button[button], raw);

	if (count <= 0)
		return count == 0 || errno == EAGAIN
			       ? 0
			       : claim_lost(device, &settings->button[button]);
	for (int i = 0; i < count; i++)
		edges[i] =
			(struct edge){ raw[i].time, (uint8_t)button, SIGNAL_EDGE, raw[i].active };
	if (count == GPIO_QUEUE)
		return read_level(device, button, SIGNAL_LEVEL, &edges[count]) < 0 ? -1 : count + 1;
	remember(device, &edges[count - 1]);
	return count;
}

int port_read(struct device *device, int button, struct edge edges[PORT_READ_MAX])
{
	const struct port *port = device->state;
	int count = device->open && port->button[button] ? read_edges(device, button, edges) : 0;

	if (count < 0)
		device_drop(device, clock_now());
	return MAX(count, 0);
}

const struct device_type port_device = {
	.name = "gpio",
	.settings_size = sizeof(struct port_settings),
	.value_size = sizeof(uint32_t),
	.state_size = sizeof(struct port),
	.open = port_open,
	.serve = port_serve,
	.close = port_close,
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
		struct edge edges[PORT_READ_MAX];
		int count = read_edges(device, (int)ready[i].data.u32, edges);

		if (count < 0)
			return -1;
		for (int j = 0; j < count; j++)
			send_edge(device, &edges[j]);
	}
	return port_serve(device, now);
}

static void remote_close(struct device *device)
{
	port_close(device);
	close(device->fds[0].fd);
}

const struct device_type remote_port_device = {
	.name = "expanders",
	.settings_size = sizeof(struct port_settings),
	.value_size = sizeof(uint32_t),
	.state_size = sizeof(struct port),
	.open = remote_open,
	.serve = remote_serve,
	.close = remote_close,
};
