/* Makes and reads the JSON messages that the programs send each other. */
#pragma once

#include <jansson.h>

#include "core/base.h"

/* Returns a JSON string. Bytes that are not printable UTF-8 become '?'. */
json_t *json_text(const char *text);
/* These two return a reply with "ok": false. */
json_t *make_refusal(const char *error, const char *message);
__attribute__((format(printf, 2, 3))) json_t *refusal_of(const char *error, const char *format,
							 ...);

/* These return a field of a message, or "", 0 or false if it is not there. */
const char *text_of(const json_t *message, const char *key);
int number_of(const json_t *message, const char *key);
bool flag_of(const json_t *message, const char *key);
bool text_is(const json_t *message, const char *key, const char *text);
bool list_has(const json_t *message, const char *key, const char *text);
/* Returns whether the cabinet would act on that control now. */
bool accepts(const json_t *status, const char *control);
