/* Reading a config from a string. */
#pragma once

#include <string.h>

#include "config/config.h"
#include "tests/suite.h"

/* From the last reading */
extern struct config config;
extern struct rulebook book;
extern char remarks[32768];

bool read_bytes(const char *bytes, size_t size);
bool read_text(const char *text);
/* What --check, or --wiring, would print for it. Valid until the next call. */
const char *printed(void (*print)(const struct config *, FILE *));

/* The text is accepted, and --check prints `line` for it. */
void expect_setting(const char *text, const char *line);
/* The text is refused with exactly one error, which holds `words`. */
void expect_error(const char *text, const char *words);
void expect_warning(const char *text, const char *words);
