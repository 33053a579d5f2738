/* The main() of a Check suite. */
#pragma once

#include <check.h>
#include <string.h>

/* `setup`, which may be NULL, runs before each test. */
#define RUN_TESTS(setup, ...)                                                                      \
	int main(void)                                                                             \
	{                                                                                          \
		const TTest *tests[] = { __VA_ARGS__, NULL };                                      \
		return run_tests(__FILE__, setup, tests);                                          \
	}

/* For long loops: ck_assert() makes a system call even when it passes. */
#define require(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))

/* For a struct and its own copy, whose padding is the same too. */
static inline int same_bytes(const void *a, const void *b, size_t size)
{
	return memcmp(a, b, size) == 0;
}

int run_tests(const char *name, void (*setup)(void), const TTest *const *tests);
