/* The jobs behind the Settings view. They have no privilege, and ask simon-admin for each write. */
#pragma once

#include "tools/web/job.h"

task_handler settings_form, settings_download;				 /* form.c */
task_handler settings_save;						 /* save.c */
task_handler sounds_download, sounds_upload, sounds_delete, sounds_hear; /* sounds.c */
/* records.c */
task_handler records_download, records_inspect, records_upload, records_last_restore, records_undo;
task_handler settings_state, system_wifi, system_clock, system_restart; /* system.c */
task_handler first_kinds;						/* first.c */
/* import.c */
task_handler import_compare, import_list_languages, import_download_language,
	import_upload_language;
