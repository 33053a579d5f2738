#include "tests/suite.h"

int run_tests(const char *name, void (*setup)(void), const TTest *const *tests)
{
	Suite *suite = suite_create(name);
	TCase *all = tcase_create("all");
	SRunner *runner;
	int failed;

	/* Long enough for sanitizers and emulators. It catches hangs; it measures nothing. */
	tcase_set_timeout(all, 120);
	tcase_add_checked_fixture(all, setup, NULL);
	for (; *tests; tests++)
		tcase_add_test(all, *tests);
	suite_add_tcase(suite, all);
	runner = srunner_create(suite);
	srunner_run_all(runner, CK_ENV);
	failed = srunner_ntests_failed(runner);
	srunner_free(runner);
	return failed != 0;
}
