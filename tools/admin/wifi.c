/* The operation on simon-wifi.txt. simon-wifi notices the new file by itself. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "protocol/message.h"
#include "tools/admin/write.h"
#include "tools/shared/notes.h"
#include "tools/wifi/profile.h"

#define PREVIOUS_WIFI "simon-wifi-previous.txt"

/* Returns why the change could leave its author with no way in, or NULL. */
static const char *find_danger(const struct order *order)
{
	const struct web_settings *web = &order->config.web;

	if (order->scratch || strcmp(order->boot.path, WIFI_FOLDER) != 0 ||
	    access(NOTES_DIR "/wifi", F_OK) < 0)
		return "only the card image manages Wi-Fi; use this computer's own settings";
	if (!*web->hotspot.password)
		return "a wrong password would leave no way in; set [hotspot] password first";
	if (order->size && strcmp(web->listen.host, "0.0.0.0") != 0)
		return "the hotspot ends when the cabinet joins, and the console is not open to "
		       "that "
		       "network; set [web] listen to 0.0.0.0:8080 first";
	return NULL;
}

static void keep_message(void *message, bool is_error, int line, const char *text)
{
	snprintf(message, PATH_MAX, "%s", text);
}

/* An empty body forgets the network. */
json_t *wifi_save(struct order *order)
{
	static const char *const names[] = { WIFI_NAME ".txt", WIFI_NAME };
	const char *danger = find_danger(order);
	char mistake[PATH_MAX] = "";
	struct profile profile = { 0 };

	if (danger)
		return make_refusal("ignored", danger);
	if (order->size)
		profile_parse(&profile, order->body, order->size,
			      &(struct diagnostics){ WIFI_NAME, .note = keep_message, mistake });
	free(profile.text);
	if (*mistake)
		return make_refusal("usage", mistake);
	/* A file that was written by hand is kept. It may hold more than the page can give. */
	for (int i = 0; i < LENGTH(names); i++) {
		size_t size;
		char *old = file_read(order->boot.folder, names[i], FILE_LIMIT, &size);

		if (old && strncmp(old, WIFI_HEADING, strlen(WIFI_HEADING)) != 0)
			write_file(order, PREVIOUS_WIFI, old, size, true);
		if (old && !order->boot.error && !order->size)
			boot_remove(&order->boot, names[i]);
		free(old);
	}
	if (order->size && !order->boot.error)
		write_file(order, WIFI_NAME, order->body, order->size, true);
	return write_result(order);
}
