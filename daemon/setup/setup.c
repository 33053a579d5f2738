#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>
#include <unistd.h>

#include "common/log.h"
#include "daemon/setup/compose.h"
#include "daemon/setup/dialog.h"
#include "daemon/setup/interview.h"
#include "daemon/setup/setup.h"

static int confirm_and_save(const char *text, const char *path)
{
	static struct config config;
	char question[PATH_MAX + 32], backup[PATH_MAX];

	if (config_parse(&config, text, strlen(text), &(struct diagnostics){ path, stdout }))
		config_print_wiring(&config, stdout);
	else
		dialog_say("After saving, correct the mistakes above in the file. Until then, the "
			   "cabinet will not use it.");
	snprintf(question, sizeof(question), "\nSave this as %s?", path);
	if (!dialog_confirm(question, true))
		return EXIT_FAILURE;
	if (compose_save(path, text, backup) < 0) {
		log_line(LOG_ERR, "cannot write %s: %s; save the config below by hand", path,
			 strerror(errno));
		fputs(text, stdout);
		return EX_CANTCREAT;
	}
	if (*backup)
		dialog_say("The old file is kept as %s.", backup);
	dialog_say("Saved. To play: sudo systemctl restart simond");
	return EX_OK;
}

int setup_run(const char *path)
{
	static struct setup setup;
	char folder[PATH_MAX], *text;
	int status = EXIT_FAILURE;

	snprintf(folder, sizeof(folder), "%s", path);
	if (access(dirname(folder), W_OK) < 0) {
		log_line(LOG_ERR, "cannot write %s: %s; %s, or name another file with --config",
			 path, strerror(errno),
			 errno == EROFS ? "remount its file system with mount -o remount,rw"
					: "use sudo");
		return EX_CANTCREAT;
	}
	/* Of a file with mistakes, the good lines are read. */
	config_defaults(&setup.old);
	config_read(&setup.old, path, &(struct diagnostics){ path });
	probe_open(&setup.probe, setup.old.board.header);
	if (setup.probe.daemon_runs) {
		log_line(LOG_ERR,
			 "simond is holding the pins; stop it: sudo systemctl stop simond");
		return EX_UNAVAILABLE;
	}
	dialog_begin(false);
	dialog_say("This set-up finds how the cabinet is wired. Ctrl+C stops it without saving.");
	dialog_say("Write a list of pins as in GPIO22, PIN16.");
	interview_run(&setup);
	probe_close(&setup.probe);
	text = compose_config(path, &setup.old, &setup.config);
	if (!dialog_stopped())
		status = confirm_and_save(text, path);
	if (status == EXIT_FAILURE)
		puts("\nNothing has been changed.");
	free(text);
	return status;
}
