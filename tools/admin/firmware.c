/* Keeps the lines of config.txt that the cabinet's parts need, and restarts the Pi for them. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "common/must.h"
#include "protocol/message.h"
#include "tools/admin/write.h"
#include "tools/shared/firmware.h"

bool firmware_is_managed(const struct order *order)
{
	struct firmware firmware = firmware_read(order->boot.folder, false);

	firmware_free(&firmware);
	return firmware.includes;
}

void firmware_update(struct order *order, const struct config *config)
{
	struct firmware firmware = firmware_read(order->boot.folder, false);
	char *old = file_read(order->boot.folder, FIRMWARE_FILE, FILE_LIMIT, &(size_t){ 0 }), *text;
	size_t size;
	FILE *out = must_stream(&text, &size);

	firmware.sound_failed = firmware.only_certain = true;
	firmware_list_missing(&firmware, config, out);
	fclose(out);
	if (firmware.includes && strcmp(text, old ? old : "") != 0 &&
	    write_file(order, FIRMWARE_FILE, text, size, false))
		file_replace(order->scratch ? order->boot.folder : AT_FDCWD,
			     order->scratch ? basename(RESTART_MARKER) : RESTART_MARKER, "");
	firmware_free(&firmware);
	free(text);
	free(old);
}

json_t *firmware_restart(struct order *order)
{
	if (order->scratch || access(RESTART_MARKER, F_OK) < 0)
		return make_refusal("ignored", order->scratch ? "a trial cabinet is not restarted"
							      : "no setting waits for a restart");
	/* This signal asks systemd for an orderly reboot. It needs no socket and no capability. */
	return kill(1, SIGRTMIN + 5) == 0
		       ? json_pack("{sb}", "ok", true)
		       : make_refusal("unavailable", "the restart failed; switch off and on");
}
