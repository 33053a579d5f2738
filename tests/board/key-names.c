/* Stored configs have the names that libevdev gave, so the table must agree with that library. */
#include <libevdev/libevdev.h>

#include "board/settings/key-names.h"
#include "tests/suite.h"

START_TEST(each_code_has_the_name_that_libevdev_gives_it)
{
	int named = 0;

	for (int is_axis = 0; is_axis < 2; is_axis++) {
		for (int code = 0; code <= key_highest_code(is_axis); code++) {
			const char *ours = key_name(is_axis, code);
			const char *theirs = libevdev_event_code_get_name(is_axis ? EV_ABS : EV_KEY,
									  (unsigned)code);

			/* The library and the header may come from different versions of Linux. */
			if (!ours || !theirs)
				continue;
			ck_assert_str_eq(ours, theirs);
			ck_assert_int_eq(key_code(is_axis, theirs), code);
			ck_assert_int_eq(key_code(!is_axis, theirs), -1);
			named++;
		}
	}
	ck_assert_int_gt(named, 600);
	ck_assert_int_eq(key_code(false, "BTN_A"), BTN_SOUTH);
}
END_TEST

RUN_TESTS(NULL, each_code_has_the_name_that_libevdev_gives_it)
