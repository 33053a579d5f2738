#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/runtime/device.h"
#include "common/must.h"
#include "common/sparse.h"

void device_init(struct device *device, const struct device_type *type, struct poller *poller)
{
	*device = (struct device){
		.type = type,
		.poller = poller,
		.settings = must_alloc(type->settings_size),
		.value = must_alloc(type->value_size),
		.state = must_alloc(type->state_size),
		.due = NEVER,
	};
}

void device_destroy(struct device *device)
{
	device_configure(device, NULL);
	free(device->state);
	free(device->value);
	free(device->settings);
}

static void close_device(struct device *device)
{
	if (device->open && device->type->close)
		device->type->close(device);
	device->open = false;
	device->fd_count = 0;
	device->health.working = (struct parts){ 0 };
}

void device_configure(struct device *device, const void *settings)
{
	size_t size = device->type->settings_size;
	bool on = device->health.state != DEVICE_OFF;

	if (on && settings && memcmp(settings, device->settings, size) == 0)
		return;
	if (device->open && settings && device->type->adjust &&
	    device->type->adjust(device, settings))
		device->opened_at = NEVER;
	else
		close_device(device);
	device->health = (struct health){ .state = settings ? DEVICE_STARTING : DEVICE_OFF };
	device->due = settings ? 0 : NEVER;
	device->retry_delay = DEVICE_RETRY_FIRST;
	/* After a reload, another device may still hold a pin that is moving to this one. */
	device->hide_failure = on;
	if (settings)
		memcpy(device->settings, settings, size);
}

static void handle_failure(struct device *device, usec_t now)
{
	/* Reset the delay only if the device worked for a while, not merely if it opened. */
	if (device->health.state == DEVICE_OK && now - device->opened_at > DEVICE_CHECK)
		device->retry_delay = DEVICE_RETRY_FIRST;
	close_device(device);
	device->health.state = device->hide_failure ? DEVICE_STARTING : DEVICE_FAILED;
	device->hide_failure = false;
	device->due = now + device->retry_delay;
	device->retry_delay = MIN(2 * device->retry_delay, DEVICE_CHECK);
}

void device_run(struct device *device, usec_t now)
{
	int result = 0;

	if (!device->open) {
		if (now < device->due)
			return;
		sparse_clear(device->state, device->type->state_size);
		device->open = true;
		device->opened_at = now;
		result = device->type->open ? device->type->open(device) : 0;
	}
	device->due = NEVER;
	if (result == 0)
		result = device->type->serve(device, now);
	device->opened_at = MIN(device->opened_at, now);
	if (result < 0) {
		handle_failure(device, now);
		return;
	}
	device->hide_failure &=
		result == DEVICE_DEGRADED && now < device->opened_at + DEVICE_RETRY_FIRST;
	if (result == DEVICE_DEGRADED)
		device->health.state = device->hide_failure ? DEVICE_STARTING : DEVICE_FAILED;
	else
		device->health.state = DEVICE_OK;
}

void device_describe(struct device *device, const char *format, ...)
{
	va_list arguments;

	/* Pad with zeros, so that two equal reports compare equal in a mailbox. */
	memset(device->health.text, 0, sizeof(device->health.text));
	va_start(arguments, format);
	vsnprintf(device->health.text, sizeof(device->health.text), format, arguments);
	va_end(arguments);
}
