#include <stdio.h>
#include <string.h>

#include "common/log.h"
#include "common/must.h"
#include "common/systemd.h"
#include "common/text.h"
#include "core/names.h"
#include "daemon/faults.h"

/* A fault that comes and goes is logged this many times, and then once in each period. */
#define LOG_BURST 10
#define LOG_PERIOD SECONDS(3600)
/* For this long after the kernel starts, missing hardware may yet be found. */
#define BOOT_GRACE SECONDS(20)
#define HARDWARE (BIT(FAULT_GPIO) | BIT(FAULT_SOUND) | BIT(FAULT_DISPLAY))

static const struct {
	const char *code, *subject;
} names[FAULT_COUNT] = {
	[FAULT_CONFIG] = { "E1", "config" },	  [FAULT_GPIO] = { "E2", "GPIO" },
	[FAULT_SOUND] = { "E3", "sound" },	  [FAULT_DISPLAY] = { "E4", "display" },
	[FAULT_STUCK] = { "E5", "stuck button" }, [FAULT_STORAGE] = { "E6", "storage" },
	[FAULT_TICKETS] = { "E7", "tickets" },
};

const char *fault_code(enum fault fault)
{
	return names[fault].code;
}

void faults_add_device(struct faults *faults, const char *name, enum fault fault,
		       const struct health *health)
{
	struct watched_device *longer =
		reallocarray(faults->device, (size_t)faults->device_count + 1, sizeof(*longer));

	must(longer ? 0 : -1, "realloc");
	longer[faults->device_count++] = (struct watched_device){ name, fault, health };
	faults->device = longer;
}

void faults_destroy(struct faults *faults)
{
	free(faults->device);
}

/* Limits the rate of logging, like a token bucket: LOG_BURST lines at once, then one each period.
 */
static bool may_log(usec_t *spent, usec_t now)
{
	usec_t spent_until = MAX(*spent, now) + LOG_PERIOD;

	if (spent_until > now + LOG_BURST * LOG_PERIOD)
		return false;
	*spent = spent_until;
	return true;
}

static void log_raised(struct fault_record *record, enum fault fault, usec_t now)
{
	char aside[48] = "";

	if (!may_log(&record->log_spent_until, now)) {
		record->unlogged++;
		return;
	}
	if (record->unlogged)
		snprintf(aside, sizeof(aside), " (and %d times that were not logged)",
			 record->unlogged);
	record->unlogged = 0;
	record->logged = true;
	log_line(LOG_ERR, "%s %s: %s%s", names[fault].code, names[fault].subject, record->message,
		 aside);
}

void faults_note_lost_coins(struct faults *faults, usec_t now)
{
	if (may_log(&faults->coin_log_spent_until, now))
		log_line(
			LOG_WARNING,
			"the coin input's edges came faster than they were read, so some coins may "
			"be lost; compare the cash box with simonctl stats");
}

static void notify_systemd(const struct faults *faults)
{
	char status[FAULT_COUNT * (FAULT_TEXT_SIZE + 8)] = "no faults";
	char *end = status;

	FOR_EACH_BIT(fault, faults->raised)
		end += sprintf(end, "%s%s %s", end == status ? "" : " | ", names[fault].code,
			       faults->record[fault].message);
	systemd_notify("STATUS=%s", text_sanitize(status));
}

static void name_stuck(uint32_t stuck, char text[FAULT_TEXT_SIZE])
{
	char *end = text;

	FOR_EACH_BIT(button, stuck)
		end += sprintf(end, "%s%s", end == text ? "" : ", ", button_name(button));
	sprintf(end,
		" %s down; free the button, or look for a short. For a normally closed switch "
		"to ground, write active-high pull-up after its pin",
		bit_count(stuck) > 1 ? "stay" : "stays");
}

static void find_causes(const struct faults *faults, enum fault fault, char text[FAULT_TEXT_SIZE])
{
	for (int i = 0; i < faults->device_count; i++) {
		const struct watched_device *device = &faults->device[i];
		size_t used = strlen(text);

		if (device->fault == fault && device->health->state == DEVICE_FAILED &&
		    !device->health->optional)
			snprintf(text + used, FAULT_TEXT_SIZE - used, "%s%s", used ? ". " : "",
				 device->health->text);
	}
}

bool faults_review(struct faults *faults, const struct status *status, usec_t now)
{
	bool changed = false;

	for (enum fault fault = 0; fault < FAULT_COUNT; fault++) {
		struct fault_record *record = &faults->record[fault];
		char cause[FAULT_TEXT_SIZE];

		*cause = '\0';
		if (fault == FAULT_STUCK && status->stuck)
			name_stuck(status->stuck, cause);
		if (fault == FAULT_TICKETS && status->jammed)
			strcpy(cause, "the dispenser is empty or jammed; load it, and then press "
				      "Reset, enter and leave service mode, or use retry-tickets");
		if (now >= BOOT_GRACE || !(HARDWARE & BIT(fault)))
			find_causes(faults, fault, cause);
		if (strcmp(cause, record->message) == 0)
			continue;
		changed = true;
		strcpy(record->message, cause);
		faults->raised = (faults->raised & ~BIT(fault)) | (*cause ? BIT(fault) : 0);
		if (*cause) {
			log_raised(record, fault, now);
		} else if (record->logged) {
			log_line(LOG_NOTICE, "%s cleared", names[fault].code);
			record->logged = false;
		}
	}
	if (changed)
		notify_systemd(faults);
	return changed;
}
