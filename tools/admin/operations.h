/* The closed list of things that simon-admin can do. Each returns its reply. */
#pragma once

#include <jansson.h>

#include "config/config.h"
#include "tools/admin/protocol.h"
#include "tools/shared/boot.h"

/* A request that had the right secret. */
struct order {
	const json_t *fields;
	char *body;
	size_t size;
	bool scratch; /* for a trial cabinet: only its own folder may be changed */

	const char *path;      /* of the config */
	char target[PATH_MAX]; /* the same, with every link followed */
	bool is_first;	  /* there is no config yet, and `old` is the text that stands in for it */
	struct boot boot; /* the folder of that target, or of the sounds; it is locked */
	char *old;	  /* the config's bytes */
	size_t old_size;
	struct config config; /* as parsed from those bytes. A key with a mistake has its default */
};

json_t *config_describe(struct order *order);
json_t *config_check(struct order *order);
json_t *config_save(struct order *order);
json_t *sound_store(struct order *order);
json_t *sound_delete(struct order *order);
json_t *language_store(struct order *order);
json_t *wifi_save(struct order *order);
json_t *time_set(struct order *order);
json_t *firmware_restart(struct order *order);

/* Returns whether this helper keeps the lines that the parts need in config.txt. */
bool firmware_is_managed(const struct order *order);
/* Writes the lines that this config needs. If they change, it notes that a restart is due. */
void firmware_update(struct order *order, const struct config *config);
