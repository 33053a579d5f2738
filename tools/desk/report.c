#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/file.h"
#include "common/must.h"
#include "config/file.h"
#include "protocol/client.h"
#include "protocol/notes.h"
#include "protocol/obstacles.h"
#include "tools/desk/firmware.h"
#include "tools/desk/report.h"

/* Copies the lines that one of the card image's programs has left for this report, if any. */
static void write_note(const char *path, FILE *out)
{
	size_t size;
	char *text = file_read(AT_FDCWD, path, FILE_LIMIT, &size);

	fputs(text ? text : "", out);
	free(text);
}

static void write_faults(const json_t *status, bool no_daemon, FILE *out)
{
	const json_t *faults = json_object_get(status, "faults"), *fault;
	size_t i;

	fputs("\nFAULTS\n", out);
	if (no_daemon)
		fputs("The cabinet is NOT RUNNING. If there is an error under CONFIG, correct it, "
		      "and switch off and on.\n",
		      out);
	else if (!status)
		fputs("NOT KNOWN. The cabinet did not answer. If it does not play, switch off and "
		      "on.\n",
		      out);
	else if (!json_array_size(faults))
		fputs("None. The cabinet is running.\n", out);
	json_array_foreach(faults, i, fault)
		fprintf(out, "%s: %s\n", text_of(fault, "code"), text_of(fault, "message"));
	json_array_foreach(json_object_get(status, "warnings"), i, fault)
		fprintf(out, "Warning %s: %s\n", text_of(fault, "code"), text_of(fault, "message"));
	if (text_is(status, "hours", "clock not set"))
		fputs("The clock has not been set, so the cabinet stays awake, whatever [hours] "
		      "says.\n",
		      out);
	if (text_is(status, "hours", "zone not set"))
		fputs("There is no time zone, so the cabinet stays awake, whatever [hours] says; "
		      "add a "
		      "line such as timezone = America/Chicago to [hours].\n",
		      out);
	write_note(NOTES_DIR "/warnings", out);
}

/* Says why a cabinet with no fault may still start no game. */
static void write_state(const json_t *status, FILE *out)
{
	for (const struct obstacle *each = obstacle_table; each < obstacle_table + RESULT_COUNT;
	     each++) {
		if (each->fix_at_cabinet && list_has(status, "obstacles", each->name))
			fprintf(out, "Nobody can play, because %s; %s.\n", each->cause,
				each->fix_at_cabinet);
	}
}

static void write_devices(const json_t *status, FILE *out)
{
	const json_t *device;
	size_t i;

	fputs(status ? "\nPARTS\n" : "", out);
	json_array_foreach(json_object_get(status, "devices"), i, device) {
		const char *detail = text_of(device, "detail");

		if (!text_is(device, "state", "off"))
			fprintf(out, "%-10s%s%s%s\n", text_of(device, "name"),
				text_of(device, "state"), *detail ? ": " : "", detail);
	}
}

static bool device_is(const json_t *status, const char *name, const char *state)
{
	const json_t *device;
	size_t i;

	json_array_foreach(json_object_get(status, "devices"), i, device) {
		if (text_is(device, "name", name))
			return text_is(device, "state", state);
	}
	return false;
}

static void write_firmware_lines(const struct report *report, const struct config *config,
				 FILE *out)
{
	size_t size;
	char *config_txt = file_read(report->boot, "config.txt", FILE_LIMIT, &size);
	char *model = file_read(AT_FDCWD, "/sys/firmware/devicetree/base/model", FILE_LIMIT, &size);
	struct firmware firmware = { config_txt ? config_txt : "", model ? model : "",
				     device_is(report->status, "sound", "failed") };
	char *lines;
	FILE *list = must_stream(&lines, &size);

	firmware_list_missing(&firmware, config, list);
	fclose(list);
	if (size)
		fprintf(out, "\nMISSING FROM CONFIG.TXT\nAdd these lines at its end:\n\n[all]\n%s",
			lines);
	if (device_is(report->status, "clock", "cannot be checked")) {
		fputs("\nCLOCK\nIt has not been set. ", out);
		firmware_explain_clocks(&firmware, out);
	}
	free(lines);
	free(model);
	free(config_txt);
}

static void write_network(FILE *out)
{
	struct ifaddrs *all = NULL;
	char text[HOST_NAME_MAX + 1] = "";
	bool any = false;

	gethostname(text, sizeof(text) - 1);
	fprintf(out, "\nNETWORK\nname      %s\n", text);
	getifaddrs(&all);
	for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
		const struct sockaddr_in *address = (const void *)each->ifa_addr;

		if (!address || address->sin_family != AF_INET || (each->ifa_flags & IFF_LOOPBACK))
			continue;
		fprintf(out, "%-9s %s\n", each->ifa_name,
			inet_ntop(AF_INET, &address->sin_addr, text, sizeof(text)));
		any = true;
	}
	fputs(any ? "" : "There is no network address.\n", out);
	freeifaddrs(all);
	write_note(NOTES_DIR "/wifi", out);
	write_note(NOTES_DIR "/hotspot", out);
	write_note(NOTES_DIR "/ssh", out);
}

void report_write(const struct report *report, FILE *out)
{
	static struct reading reading;

	fputs("Simon cabinet " VERSION "\n"
	      "This is how it was when this file was last written: soon after power-on, or at a "
	      "later change. The clock under PARTS says when.\n",
	      out);
	if (report->status)
		fprintf(out, "\nNAME\n%s\n", text_of(report->status, "name"));
	write_faults(report->status, report->no_daemon, out);
	write_state(report->status, out);
	fputs("\nCONFIG\n", out);
	config_inspect(&reading, report->config, out);
	if (reading.result == CONFIG_ABSENT)
		fputs("There is no simon.ini, so no pin is driven. Save one of the examples beside "
		      "this file, under that name.\n",
		      out);
	write_firmware_lines(report, &reading.config, out);
	if (*report->records)
		fprintf(out, RECORDS_HEADING "%s", report->records);
	write_devices(report->status, out);
	write_network(out);
	/* A reading that is refused holds the defaults, which are not what the owner wired. */
	if (reading.result == CONFIG_BAD ||
	    (reading.is_blank && device_is(report->status, "config", "failed")))
		return;
	fputs(reading.result == CONFIG_GOOD ? "\nWIRING\n" : "\nDEFAULT WIRING\n", out);
	config_print_wiring(&reading.config, out);
}
