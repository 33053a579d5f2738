#include <ctype.h>
#include <string.h>

#include "config/syntax/words.h"

#define WORD_LIMIT 24

static int fold(char character)
{
	return character == '-' || character == ' ' ? '_' : tolower((unsigned char)character);
}

bool same_word(const char *a, const char *b)
{
	for (; *a && fold(*a) == fold(*b); a++)
		b++;
	return !*a && !*b;
}

int64_t scan_number(const char **text)
{
	int64_t number = isdigit((unsigned char)**text) ? 0 : -1;

	for (; isdigit((unsigned char)**text); (*text)++) {
		int digit = **text - '0';

		number = number > (INT64_MAX - digit) / 10 ? INT64_MAX : number * 10 + digit;
	}
	return number;
}

int word_distance(const char *a, const char *b)
{
	int rows = (int)strnlen(a, WORD_LIMIT), columns = (int)strnlen(b, WORD_LIMIT);
	int cost[WORD_LIMIT + 1][WORD_LIMIT + 1] = { { 0 } };

	for (int i = 0; i <= rows; i++) {
		for (int j = 0; j <= columns; j++) {
			int best = i + j;

			if (i && j) {
				best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
				best = MIN(best,
					   cost[i - 1][j - 1] +
						   (tolower((unsigned char)a[i - 1]) != b[j - 1]));
			}
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				best = MIN(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = best;
		}
	}
	return cost[rows][columns];
}
