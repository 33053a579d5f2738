/* The text of simon-status.txt. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#define RECORDS_HEADING "\nRECORDS\n"

struct report {
	const json_t *status; /* simond's, or NULL if it gave none */
	bool no_daemon;	      /* it gave none because it is not running */
	const char *config;   /* NULL to look in the usual places */
	int boot;	      /* the folder of config.txt */
	const char *records;  /* what there is to say of a restore or of the backup */
};

void report_write(const struct report *report, FILE *out);
