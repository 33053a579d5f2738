#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/config/pins/buses.h"
#include "tools/desk/firmware.h"

#define EARLY_PI "*Pi @(Zero|Model|2|3)*"
#define PARAMETER(names) "dtparam=?(*,)@(" names ")"
#define IS_ON "?(=@(on|yes|true|1))?(,*)"
#define IS_OFF "=@(off|no|false|0)?(,*)"
#define SWITCH(names) PARAMETER(names) IS_ON, PARAMETER(names) IS_OFF
#define CLOCK(name, megahertz) name "=" megahertz, name "=" megahertz, name "=*"
#define EXPANDER "dtoverlay=@(mcp23017|pcf857x|pca953x)"
#define MCP23017(address)                                                                          \
	"# N is the GPIO that its INTA is wired to; with no buttons, write noints for gpiopin=N\n" \
	"dtoverlay=mcp23017,addr=0x" address ",gpiopin=N"
#define EXPANDER_AT(address)                                                                       \
	BUS_CHIP, "1-00" address, MCP23017(address), EXPANDER "*addr=0x" address "*"
#define PIXELS_ON_SPI0 BUS_PIXELS, "*spidev0.*"

/* All but `line` are patterns. */
static const struct need {
	enum bus_user user;
	const char *name;   /* of the part */
	const char *line;   /* to add */
	const char *given;  /* a line that will do */
	const char *undone; /* a later line that takes it back */
	const char *model;
} needs[] = {
	{ BUS_DISPLAY, "1-", "dtparam=i2c_arm=on", SWITCH("i2c_arm|i2c|i2c1") },
	{ BUS_CHIP, "mcp23017", MCP23017("20"), "dtoverlay=mcp23017*" },
	{ BUS_CHIP, "1-0020", MCP23017("20"), EXPANDER "!(*addr=0x2[1-7]*)" },
	{ EXPANDER_AT("21") },
	{ EXPANDER_AT("22") },
	{ EXPANDER_AT("23") },
	{ EXPANDER_AT("24") },
	{ EXPANDER_AT("25") },
	{ EXPANDER_AT("26") },
	{ EXPANDER_AT("27") },
	{ PIXELS_ON_SPI0, "dtparam=spi=on", "@(" PARAMETER("spi") IS_ON "|dtoverlay=spi0-*)",
	  PARAMETER("spi") IS_OFF },
	{ PIXELS_ON_SPI0, CLOCK("core_freq", "250"), EARLY_PI },
	{ PIXELS_ON_SPI0, CLOCK("core_freq_min", "250"), EARLY_PI },
	{ PIXELS_ON_SPI0, CLOCK("core_freq", "500"), "*Pi 4*" },
	{ PIXELS_ON_SPI0, CLOCK("core_freq_min", "500"), "*Pi 4*" },
	{ BUS_PIXELS, "*spidev1.*", "dtoverlay=spi1-1cs", "dtoverlay=spi1-*" },
	{ BUS_CARD, "*max98357*", "dtoverlay=max98357a", "dtoverlay=max98357a*" },
	{ BUS_CARD, "*hifiberry*", "dtoverlay=hifiberry-dac", "dtoverlay=hifiberry-*" },
	{ BUS_CARD, "*googlevoi*", "dtoverlay=googlevoicehat-soundcard", "dtoverlay=googlevoice*" },
	{ BUS_CARD, "*Headphones*", "dtparam=audio=on", SWITCH("audio") },
};

struct search {
	uint32_t needed;
	const char *model;
};

static bool matches(const char *pattern, const char *text)
{
	return pattern && fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static void note_part(void *context, enum bus_user user, const char *name, const void *cause)
{
	struct search *search = context;

	for (int i = 0; i < LENGTH(needs); i++) {
		if (needs[i].user == user && matches(needs[i].name, name) &&
		    (!needs[i].model || matches(needs[i].model, search->model)))
			search->needed |= BIT(i);
	}
}

/* Lines under a filter for another model do not count. */
static bool filter_passes(const char *filter, const char *model)
{
	char pattern[16];

	snprintf(pattern, sizeof(pattern), "*Pi %c*", filter[strnlen(filter, 3)]);
	return matches("\\[all]", filter) ||
	       (matches("\\[pi0?([2w])]", filter) && matches("*Pi Zero*", model)) ||
	       (matches("\\[pi[2-5]]", filter) && matches(pattern, model));
}

static bool is_given(const struct need *need, const char *config_txt, const char *model)
{
	char *copy = strdup(config_txt), *rest = copy, *line;
	bool given = false, applies = true;

	while ((line = strsep(&rest, "\r\n"))) {
		line += strspn(line, " \t");
		line[strcspn(line, " \t#")] = '\0';
		if (*line == '[')
			applies = filter_passes(line, model);
		else if (applies)
			given = matches(need->given, line) ||
				(given && !matches(need->undone, line));
	}
	free(copy);
	return given;
}

void firmware_list_missing(const struct config *config, const char *config_txt, const char *model,
			   FILE *out)
{
	struct search search = { .model = model };

	buses_list_users(config, note_part, &search);
	FOR_EACH_BIT(i, search.needed) {
		if (!is_given(&needs[i], config_txt, model))
			fprintf(out, "%s\n", needs[i].line);
	}
}
