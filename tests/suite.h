/* The main() of a Check suite. */
#pragma once

#include <check.h>

/* `setup`, which may be NULL, runs before each test. */
#define RUN_TESTS(setup, ...)                                                                      \
	int main(void)                                                                             \
	{                                                                                          \
		const TTest *tests[] = { __VA_ARGS__, NULL };                                      \
		return run_tests(__FILE__, setup, tests);                                          \
	}

/* For long loops: ck_assert() makes a system call even when it passes. */
#define require(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))

int run_tests(const char *name, void (*setup)(void), const TTest *const *tests);
