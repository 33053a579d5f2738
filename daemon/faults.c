#include <stdio.h>
#include <string.h>
#include <systemd/sd-daemon.h>

#include "daemon/faults.h"
#include "daemon/log.h"

/* A fault that comes and goes is logged this many times, and then once in each period. */
#define LOG_BURST 10
#define LOG_PERIOD SECONDS(3600)

static const struct {
	const char *code, *subject;
} names[FAULT_COUNT] = {
	[FAULT_CONFIG] = { "E1", "config" },	  [FAULT_GPIO] = { "E2", "GPIO" },
	[FAULT_SOUND] = { "E3", "sound" },	  [FAULT_DISPLAY] = { "E4", "display" },
	[FAULT_STUCK] = { "E5", "stuck button" }, [FAULT_STORAGE] = { "E6", "storage" },
};

const char *fault_code(enum fault fault)
{
	return names[fault].code;
}

static bool may_log(struct fault_record *record, usec_t now)
{
	usec_t paid_until = MAX(record->paid_until, now) + LOG_PERIOD;

	if (paid_until > now + LOG_BURST * LOG_PERIOD)
		return false;
	record->paid_until = paid_until;
	return true;
}

static void log_raised(struct fault_record *record, enum fault fault, usec_t now)
{
	char aside[48] = "";

	record->logged = may_log(record, now);
	if (!record->logged) {
		record->unlogged++;
		return;
	}
	if (record->unlogged)
		snprintf(aside, sizeof(aside), " (and %d times that were not logged)",
			 record->unlogged);
	record->unlogged = 0;
	log_line(LOG_ERR, "%s %s: %s%s", names[fault].code, names[fault].subject, record->message,
		 aside);
}

static void tell_systemd(const struct faults *faults)
{
	char status[FAULT_COUNT * (sizeof(faults->record[0].message) + 8)] = "no faults",
								       *end = status;

	FOR_EACH_BIT(fault, faults->raised)
		end += sprintf(end, "%s%s %s", end == status ? "" : " | ", names[fault].code,
			       faults->record[fault].message);
	sd_notifyf(0, "STATUS=%s", text_tame(status));
}

void faults_update(struct faults *faults, const char *const causes[FAULT_COUNT], usec_t now)
{
	bool changed = false;

	for (enum fault fault = 0; fault < FAULT_COUNT; fault++) {
		struct fault_record *record = &faults->record[fault];
		const char *cause = causes[fault] ? causes[fault] : "";
		bool was = faults->raised & BIT(fault);

		if (strcmp(cause, record->message) == 0)
			continue;
		changed = true;
		snprintf(record->message, sizeof(record->message), "%s", cause);
		if (*cause && !was)
			log_raised(record, fault, now);
		else if (!*cause && record->logged)
			log_line(LOG_NOTICE, "%s cleared", names[fault].code);
		faults->raised = (faults->raised & ~BIT(fault)) | (*cause ? BIT(fault) : 0);
	}
	if (changed)
		tell_systemd(faults);
}
