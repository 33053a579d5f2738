/* Turns the devices' health into fault codes, and tells the log and systemd of each change. */
#pragma once

#include "board/runtime/device.h"
#include "core/event.h"
#include "core/status.h"

#define FAULT_TEXT_SIZE (2 * HEALTH_TEXT_SIZE)
/* For a device that is listed in the status, but raises no fault. */
#define FAULT_NONE FAULT_COUNT

struct watched_device {
	const char *name;
	enum fault fault;
	const struct health *health;
};

struct fault_record {
	char message[FAULT_TEXT_SIZE]; /* empty unless it is raised */
	bool logged;		       /* the fault was logged, so its end will be too */
	int unlogged;
	usec_t log_spent_until; /* see may_log() */
};

/* Zero it first. */
struct faults {
	struct watched_device *device;
	int device_count;
	usec_t coin_log_spent_until;
	uint32_t raised;
	struct fault_record record[FAULT_COUNT];
};

/* `name` and `health` must outlive `faults`. */
void faults_add_device(struct faults *faults, const char *name, enum fault fault,
		       const struct health *health);
void faults_destroy(struct faults *faults);
/* Returns whether any fault, or its cause, has changed. */
bool faults_review(struct faults *faults, const struct status *status, usec_t now);
void faults_note_lost_coins(struct faults *faults, usec_t now);
/* Returns "E1", "E2" and so on. */
const char *fault_code(enum fault fault);
