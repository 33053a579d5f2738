#pragma once

#include <string.h>

#include "core/base.h"

/* Compares in constant time, so that the time taken does not reveal part of the secret. */
static inline bool secret_matches(const char *secret, const char *given, size_t length)
{
	size_t size = strlen(secret), difference = size ^ length;

	for (size_t i = 0; i < length && size; i++)
		difference |= (unsigned char)(secret[i % size] ^ given[i]);
	return size && !difference;
}
