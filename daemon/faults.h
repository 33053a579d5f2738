/* Which faults are raised and why; tells the log and systemd when that changes. */
#pragma once

#include "board/runtime/device.h"
#include "core/cabinet.h"

struct fault_record {
	char message[HEALTH_TEXT_SIZE];
	bool logged; /* its raising was, so its clearing will be */
	int unlogged;
	usec_t paid_until; /* see may_log() */
};

struct faults {
	uint32_t raised;
	struct fault_record record[FAULT_COUNT];
};

/* `causes` holds a message for each fault that is raised now, and NULL for the others. */
void faults_update(struct faults *faults, const char *const causes[FAULT_COUNT], usec_t now);
/* "E1" to "E6" */
const char *fault_code(enum fault fault);
