/* The operation on an owner's language file. */
#include <string.h>

#include "common/file.h"
#include "config/languages.h"
#include "protocol/message.h"
#include "tools/admin/write.h"

/* A file never replaces another with other words, since that may be somebody's newer work. */
json_t *language_store(struct order *order)
{
	const char *name = text_of(order->fields, "name");
	size_t size;
	char *old;
	bool differs;

	if (!language_of_file(name, (char[LANGUAGE_SIZE]){ 0 }))
		return make_refusal("usage", BAD_LANGUAGE_NAME);
	old = file_read(order->boot.folder, name, FILE_LIMIT, &size);
	differs = old && (size != order->size || memcmp(old, order->body, size) != 0);
	free(old);
	if (differs)
		return make_refusal("ignored",
				    "this cabinet has another file of that name, which is "
				    "kept; replace it with the card in a computer");
	write_file(order, name, order->body, order->size, false);
	return write_result(order);
}
