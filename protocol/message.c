#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/text.h"
#include "protocol/message.h"

json_t *json_text(const char *text)
{
	char copy[2048];

	snprintf(copy, sizeof(copy), "%s", text);
	return json_string(text_sanitize(copy));
}

json_t *make_refusal(const char *error, const char *message)
{
	return json_pack("{sb ss so}", "ok", false, "error", error, "message", json_text(message));
}

json_t *refusal_of(const char *error, const char *format, ...)
{
	char message[1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	return make_refusal(error, message);
}

const char *text_of(const json_t *message, const char *key)
{
	const char *text = json_string_value(json_object_get(message, key));

	return text ? text : "";
}

int number_of(const json_t *message, const char *key)
{
	return (int)json_integer_value(json_object_get(message, key));
}

bool flag_of(const json_t *message, const char *key)
{
	return json_object_get(message, key) == json_true();
}

bool text_is(const json_t *message, const char *key, const char *text)
{
	return strcmp(text_of(message, key), text) == 0;
}

bool list_has(const json_t *message, const char *key, const char *text)
{
	const json_t *item;
	size_t i;

	json_array_foreach(json_object_get(message, key), i, item) {
		if (json_is_string(item) && strcmp(json_string_value(item), text) == 0)
			return true;
	}
	return false;
}

bool accepts(const json_t *status, const char *control)
{
	return list_has(status, "accepts", control);
}
