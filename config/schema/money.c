/* An amount of money, such as 0.50 EUR or $0.25. */
#include <ctype.h>
#include <string.h>

#include "config/schema/kinds.h"

#define DIGITS "0123456789"
#define MOST_DIGITS 6
#define MOST_DECIMALS 3
#define EXAMPLE "write what one coin pulse is worth, such as 0.50 EUR"

static bool is_currency(const char *text, size_t length)
{
	for (size_t i = 0; i < length; i++) {
		if (isascii(text[i]) && !isalpha(text[i]) && text[i] != '$')
			return false;
	}
	return length > 0 && length < sizeof(((struct money *)0)->currency);
}

static bool parse_money(const struct key *key, const char *text, void *field, char *why)
{
	const char *number = text + strcspn(text, DIGITS), *sign = number + strspn(number, DIGITS);
	size_t decimals = *sign == '.' || *sign == ',' ? strspn(sign + 1, DIGITS) : 0;
	const char *end = decimals ? sign + 1 + decimals : sign;
	const char *currency = number == text ? end + strspn(end, " ") : text;
	size_t length = number == text ? strlen(currency) : (size_t)(number - text);
	struct money money = { .decimals = (int)decimals };

	while (length && currency[length - 1] == ' ')
		length--;
	if (number == sign || sign - number > MOST_DIGITS || decimals > MOST_DECIMALS ||
	    !is_currency(currency, length) || (number != text && *end))
		return refuse(why, "'%.40s' is not an amount with its currency; " EXAMPLE, text);
	if (decimals == 3 && *number != '0')
		return refuse(why,
			      "'%.40s' may have decimals, or a sign between its thousands; leave "
			      "out that sign, or the last decimal",
			      text);
	for (const char *digit = number; digit < end; digit++)
		money.units = digit == sign ? money.units : 10 * money.units + (*digit - '0');
	if (!money.units)
		return refuse(why, "a coin cannot be worth nothing; " EXAMPLE ", or none");
	memcpy(money.currency, currency, length);
	*(struct money *)field = money;
	return true;
}

static void print_money(const struct key *key, const void *field, FILE *out)
{
	const struct money *money = field;
	int scale = 1;

	for (int i = 0; i < money->decimals; i++)
		scale *= 10;
	fprintf(out, "%d", money->units / scale);
	if (money->decimals)
		fprintf(out, ".%0*d", money->decimals, money->units % scale);
	fprintf(out, " %s", money->currency);
}

const struct kind kind_money = { parse_money, print_money };
