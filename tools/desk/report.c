#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "common/hash.h"
#include "common/must.h"
#include "config/file.h"
#include "config/first-start.h"
#include "protocol/message.h"
#include "protocol/obstacles.h"
#include "tools/desk/report.h"
#include "tools/shared/firmware.h"
#include "tools/shared/notes.h"

static void write_notes(const json_t *notes, const char *label, FILE *out)
{
	const json_t *note;
	size_t i;

	json_array_foreach(notes, i, note) {
		char *words = note_words(note);

		fprintf(out, "%s%s\n", label, words);
		free(words);
	}
}

/* Writes the notes that one of the card image's programs has left, if any. */
static void write_file_of_notes(const char *folder, const char *file, const char *label, FILE *out)
{
	json_t *notes = notes_read(folder, file);

	write_notes(notes, label, out);
	json_decref(notes);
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

/* The part of the text that gives the time of day. */
struct stretch {
	size_t start, length;
};

static struct stretch write_devices(const json_t *status, FILE *out)
{
	struct stretch time = { 0 };
	const json_t *device;
	size_t i;

	fputs(status ? "\nPARTS\n" : "", out);
	json_array_foreach(json_object_get(status, "devices"), i, device) {
		const char *detail = text_of(device, "detail");

		if (!text_is(device, "state", "off"))
			fprintf(out, "%-10s%s%s%s\n", text_of(device, "name"),
				text_of(device, "state"), *detail ? ": " : "", detail);
		if (text_is(device, "name", "clock"))
			time = (struct stretch){ (size_t)ftell(out) - strlen(detail) - 1,
						 strlen(detail) };
	}
	return time;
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

static void write_firmware_lines(const struct report_sources *sources, const struct config *config,
				 FILE *out)
{
	size_t size;
	struct firmware firmware = firmware_read(sources->boot, true);
	char *lines;
	FILE *list = must_stream(&lines, &size);

	firmware.sound_failed = device_is(sources->status, "sound", "failed");
	firmware_list_missing(&firmware, config, list);
	fclose(list);
	if (size)
		fprintf(out, "\nMISSING FROM CONFIG.TXT\nAdd these lines at its end:\n\n[all]\n%s",
			lines);
	if (device_is(sources->status, "clock", "cannot be checked")) {
		fputs("\nCLOCK\nIt has not been set. ", out);
		firmware_explain_clocks(&firmware, out);
	}
	free(lines);
	firmware_free(&firmware);
}

static void write_network(const char *notes, FILE *out)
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
	write_file_of_notes(notes, "wifi", "Wi-Fi     ", out);
	write_file_of_notes(notes, "hotspot", "Hotspot   ", out);
	write_file_of_notes(notes, "ssh", "SSH       ", out);
}

static void explain_absence(int boot, const struct reading *reading, FILE *out)
{
	fputs("There is no simon.ini, so no pin is driven. ", out);
	if (reading->awaits_setup)
		fputs("The cabinet waits for its set-up. Join its hotspot with the password "
		      "of " SETUP_FILE ", and open http://" HOTSPOT_ADDRESS "\n",
		      out);
	else if (faccessat(boot, SETUP_FILE, F_OK, 0) == 0)
		fprintf(out, "The set-up cannot begin:\n%s\n", reading->text);
	else
		fputs("For the set-up from a phone, save a file " SETUP_FILE
		      " here, with a line of "
		      "password = and a password of your own. Or save one of the examples here, as "
		      "simon.ini.\n",
		      out);
}

static struct stretch write_report(const struct report_sources *sources, FILE *out)
{
	static struct reading reading;
	struct stretch time;

	fputs("Simon cabinet " VERSION "\n"
	      "This is how it was when this file was last written: soon after power-on, or at a "
	      "later change. The clock under PARTS says when.\n",
	      out);
	if (sources->status)
		fprintf(out, "\nNAME\n%s\n", text_of(sources->status, "name"));
	write_faults(sources->status, sources->no_daemon, out);
	write_file_of_notes(sources->notes_folder, "warnings", "Warning: ", out);
	write_state(sources->status, out);
	fputs("\nCONFIG\n", out);
	config_inspect(&reading, sources->config, out);
	if (reading.result == CONFIG_ABSENT)
		explain_absence(sources->boot, &reading, out);
	write_firmware_lines(sources, &reading.config, out);
	fputs(json_array_size(sources->records) ? "\nRECORDS\n" : "", out);
	write_notes(sources->records, "", out);
	time = write_devices(sources->status, out);
	write_network(sources->notes_folder, out);
	/* A reading that is refused holds the defaults, which are not what the owner wired. */
	if (reading.result == CONFIG_BAD ||
	    (reading.is_blank && device_is(sources->status, "config", "failed")))
		return time;
	fputs(reading.result == CONFIG_GOOD ? "\nWIRING\n" : "\nDEFAULT WIRING\n", out);
	config_print_wiring(&reading.config, out);
	return time;
}

struct report report_make(const struct report_sources *sources)
{
	const char *today = text_of(sources->status, "today");
	struct report report;
	size_t size;
	FILE *out = must_stream(&report.text, &size);
	struct stretch time = write_report(sources, out);
	size_t after = time.start + time.length;

	fclose(out);
	report.gist = HASH_START + (uint64_t)number_of(sources->status, "utc_offset");
	report.gist = hash_add(report.gist, today, strlen(today));
	report.gist = hash_add(report.gist, report.text, time.start);
	report.gist = hash_add(report.gist, report.text + after, size - after);
	return report;
}
