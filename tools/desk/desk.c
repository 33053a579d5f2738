#include "tools/desk/desk.h"
#include "tools/shared/notes.h"

bool desk_connect(struct desk *desk)
{
	bool connected = client_open(&desk->client, desk->socket, true);

	desk->no_daemon = !connected && client_found_no_daemon();
	return connected;
}

json_t *desk_ask(struct desk *desk, const char *request)
{
	json_t *reply = desk_connect(desk) ? client_ask(&desk->client, request) : NULL;

	client_close(&desk->client);
	return reply;
}

json_t *desk_note(struct desk *desk, const char *what, const char *name, const char *detail)
{
	json_t *note = note_make(what, name, detail);

	json_array_append_new(desk->notes, note);
	return note;
}
