/* What is special about the first save, with which the set-up ends. */
#pragma once

#include "tools/web/settings/file.h"

/* Returns whether there is no config yet. */
bool first_is_due(const struct task *task);
/* Both return a refusal, or NULL. The first puts the rules of a kind of cabinet before `lines`. */
json_t *first_begin(struct lines *lines, const struct task *task, const char *kind);
json_t *first_check_secrets(const struct config *config, const char *kind);
