/*
 * Describes a struct of int64_t fields in a table, so that one loop can merge, clear or
 * store all of it. The tables themselves are in records.c.
 */
#pragma once

#include "core/base.h"

/* Far more than a cabinet will count, and the most that a JSON number holds exactly. */
#define COUNTER_MAX (INT64_C(1) << 53)

/* The kind of a field says what becomes of it in a merge. */
enum field_kind {
	FIELD_COUNT,	/* only rises.        Merge: the sum */
	FIELD_BALANCE,	/* rises and falls.   Merge: the sum */
	FIELD_MAXIMUM,	/* the highest yet.   Merge: the larger */
	FIELD_SET,	/* a set of bits.     Merge: the union */
	FIELD_LABEL,	/* an identity.       Merge: the stored */
	FIELD_OVERRIDE, /* set by a command.  Merge: the newer */
};

enum field_flag {
	FIELD_CLEARED = 1 << 0,	 /* `stats clear` sets it to 0 */
	FIELD_HIDDEN = 1 << 1,	 /* `stats` does not show it */
	FIELD_REQUIRED = 1 << 2, /* every release has stored it, so a file without it is damaged */
	FIELD_BOOLEAN = 1 << 3,	 /* it is stored as true or false */
	FIELD_RESTORED = 1 << 4, /* a restore may change it, and an undo then changes it back */
};

struct field {
	const char *name; /* NULL ends a table */
	size_t offset;
	enum field_kind kind;
	unsigned flags;
	int64_t most;	   /* 0 stands for COUNTER_MAX */
	unsigned override; /* for FIELD_OVERRIDE: its enum override */
	int length;	   /* if not 0, the field is a list of this many */
};

/* A table of fields, and the array of structs that it describes. A list of these is a layout. */
struct field_group {
	const struct field *fields; /* NULL ends a layout */
	size_t offset, item_size;
	int items;
	const char *name; /* NULL for the fields at the top of the struct */
	const char *(*item_name)(
		int item); /* NULL for a single item; it returns NULL for an unused one */
	unsigned flags;	   /* FIELD_HIDDEN hides the whole group */
};

/* One field of one item. */
struct field_place {
	const struct field_group *group;
	int item;
	const struct field *field;
	int index;     /* in a list */
	size_t offset; /* in the whole struct */
};

/* Moves to the next field or list item, or to the first. Returns false after the last. */
bool field_next(struct field_place *place);

#define FOR_EACH_FIELD(place, layout)                                                              \
	for (struct field_place place = { layout }; field_next(&(place));)
/* The value of the field in a struct. It can be assigned to. */
#define FIELD_IN(object, place) (*(int64_t *)(void *)((char *)(object) + (place).offset))

static inline int64_t field_most(const struct field *field)
{
	return field->most ? field->most : COUNTER_MAX;
}

/* Adds `stored` to `ours`. The overrides in the set `given` are newer in `ours`, and stay. */
void fields_merge(const struct field_group *layout, void *ours, const void *stored, unsigned given);
