#include "tools/desk/desk.h"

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
