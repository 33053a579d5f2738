#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/must.h"
#include "config/pins/buses.h"
#include "tools/shared/firmware.h"

#define EARLY_PI "*Pi @(Zero|Model|2|3)*"
#define PI_5 "*@(Pi|Module) 5*"
#define PARAMETER(names) "dtparam=?(*,)@(" names ")"
#define IS_ON "?(=@(on|yes|true|1))?(,*)"
#define IS_OFF "=@(off|no|false|0)?(,*)"
#define SWITCH(names) PARAMETER(names) IS_ON, PARAMETER(names) IS_OFF
#define I2C_ON "dtparam=i2c_arm=on", SWITCH("i2c_arm|i2c|i2c1")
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
	{ BUS_DISPLAY, "1-", I2C_ON },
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
	{ BUS_CARD, "*hifiberry*",
	  "# For a DAC+ or an Amp2, write hifiberry-dacplus; its maker lists the others\n"
	  "dtoverlay=hifiberry-dac",
	  "dtoverlay=hifiberry-*" },
	{ BUS_CARD, "*googlevoi*", "dtoverlay=googlevoicehat-soundcard", "dtoverlay=googlevoice*" },
	{ BUS_CARD, "*Headphones*", "dtparam=audio=on", SWITCH("audio") },
};

/* The lines for a battery clock. */
static const struct need clock_bus = { .line = I2C_ON };
static const struct need clock_module = { .line = "dtoverlay=i2c-rtc,ds3231",
					  "dtoverlay=i2c-rtc*" };
/* Only the first clock sets the time, and a Pi 5's own clock comes before a module. */
static const struct need own_clock_off = {
	.line = "dtparam=rtc=off", PARAMETER("rtc") IS_OFF, PARAMETER("rtc") IS_ON, PI_5
};
static const struct need charger = { .line = "dtparam=rtc_bbat_vchg=3000000",
				     PARAMETER("rtc_bbat_vchg") "=[1-9]*",
				     .model = PI_5 };

static bool matches(const char *pattern, const char *text)
{
	return pattern && fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool fits_model(const struct need *need, const struct firmware *firmware)
{
	return !need->model || matches(need->model, firmware->model);
}

static void note_part(void *context, enum bus_user user, const char *name, const void *cause)
{
	uint32_t *needed = context;

	for (int i = 0; i < LENGTH(needs); i++) {
		if (needs[i].user == user && matches(needs[i].name, name))
			*needed |= BIT(i);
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

static bool is_given(const struct need *need, const struct firmware *firmware)
{
	char *copy = strdup(firmware->config_txt), *rest = copy, *line;
	bool given = false, applies = true;

	while ((line = strsep(&rest, "\r\n"))) {
		line += strspn(line, " \t");
		line[strcspn(line, " \t#")] = '\0';
		if (*line == '[')
			applies = filter_passes(line, firmware->model);
		else if (applies)
			given = matches(need->given, line) ||
				(given && !matches(need->undone, line));
	}
	free(copy);
	return given;
}

static void list_if_missing(const struct need *need, const struct firmware *firmware, FILE *out)
{
	if (fits_model(need, firmware) && !is_given(need, firmware) &&
	    !(firmware->only_certain && *need->line == '#'))
		fprintf(out, "%s\n", need->line);
}

static char *text_or_empty(int folder, const char *name)
{
	char *text = file_read(folder, name, FILE_LIMIT, &(size_t){ 0 });

	return text ? text : must_alloc(1);
}

struct firmware firmware_read(int boot, bool whole)
{
	char *config_txt = text_or_empty(boot, "config.txt");
	char *own = text_or_empty(boot, FIRMWARE_FILE);
	bool includes = strstr(config_txt, "\ninclude " FIRMWARE_FILE);
	struct firmware firmware = {
		must_format("%s\n%s", config_txt, includes && whole ? own : ""),
		text_or_empty(AT_FDCWD, "/sys/firmware/devicetree/base/model"), includes
	};

	free(config_txt);
	free(own);
	return firmware;
}

void firmware_free(struct firmware *firmware)
{
	free(firmware->config_txt);
	free(firmware->model);
}

void firmware_list_missing(const struct firmware *firmware, const struct config *config, FILE *out)
{
	uint32_t needed = 0;

	buses_list_users(config, note_part, &needed);
	FOR_EACH_BIT(i, needed) {
		if (needs[i].user != BUS_CARD || firmware->sound_failed)
			list_if_missing(&needs[i], firmware, out);
	}
	if (config->clock_module || is_given(&clock_module, firmware))
		list_if_missing(&own_clock_off, firmware, out);
	if (config->clock_module) {
		list_if_missing(&clock_bus, firmware, out);
		list_if_missing(&clock_module, firmware, out);
	}
}

void firmware_explain_clocks(const struct firmware *firmware, FILE *out)
{
	fputs("A clock with a battery must learn the time from a network once.\n", out);
	if (is_given(&clock_module, firmware))
		return;
	fputs("For a DS3231 clock module, add these lines at the end of config.txt:\n\n[all]\n",
	      out);
	list_if_missing(&clock_bus, firmware, out);
	list_if_missing(&own_clock_off, firmware, out);
	list_if_missing(&clock_module, firmware, out);
	if (fits_model(&charger, firmware) && !is_given(&charger, firmware))
		fprintf(out,
			"\nFor the Pi 5's own rechargeable battery, and for no other, add these "
			"instead:\n\n[all]\n%s\n",
			charger.line);
}
