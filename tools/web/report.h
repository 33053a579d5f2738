/* The routes that give reports. docs/remote.md has their arguments. Each runs as a job. */
#pragma once

#include "tools/web/job.h"

task_handler report_sums, report_days, report_scores, report_periods, report_periods_csv;
