/* Turns the devices' health into fault codes, and tells the log and systemd of each change. */
#pragma once

#include "board/runtime/device.h"
#include "core/event.h"
#include "core/status.h"

#define FAULT_TEXT_SIZE (2 * HEALTH_TEXT_SIZE)
/* For a device that is only listed. */
#define FAULT_NONE FAULT_COUNT

struct watched_device {
	const char *name;
	enum fault fault;
	const struct health *health;
};

struct fault_record {
	char message[FAULT_TEXT_SIZE]; /* empty unless it is raised */
	bool logged;		       /* its raising was, so its clearing will be */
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

/* `name` and `health` must outlive it. */
void faults_add_device(struct faults *faults, const char *name, enum fault fault,
		       const struct health *health);
void faults_destroy(struct faults *faults);
/* Returns whether any fault, or its cause, has changed. */
bool faults_review(struct faults *faults, const struct status *status, usec_t now);
void faults_note_lost_coins(struct faults *faults, usec_t now);
/* "E1" and so on. */
const char *fault_code(enum fault fault);
