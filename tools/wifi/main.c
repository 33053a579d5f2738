/* simon-wifi: keeps the cabinet on the network of simon-wifi.txt, and says how that is going. */
#include <getopt.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/runtime/must.h"
#include "daemon/storage/file.h"
#include "tools/client/notes.h"
#include "tools/wifi/join.h"

#define WIFI_FILE "/boot/firmware/simon-wifi.txt"
#define CHECK_SECONDS 30
#define RETRY_SECONDS 10

/* Leaves one line for the status file, and logs it if it is new. */
__attribute__((format(printf, 1, 2))) static void report(const char *format, ...)
{
	char result[600], line[sizeof(result) + 16];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(result, sizeof(result), format, arguments);
	va_end(arguments);
	snprintf(line, sizeof(line), "Wi-Fi     %s\n", result);
	if (must(file_update(AT_FDCWD, NOTES_DIR "/wifi", line), NOTES_DIR))
		warnx("%s", result);
}

/* Windows hides file name extensions, so users add a second one by mistake. */
static const char *find_file(void)
{
	if (access(WIFI_FILE, F_OK) == 0)
		return WIFI_FILE;
	return access(WIFI_FILE ".txt", F_OK) == 0 ? WIFI_FILE ".txt" : NULL;
}

static _Noreturn void stay_joined(const struct profile *profile)
{
	char problem[JOIN_PROBLEM_SIZE];

	for (;;) {
		report("trying to join \"%s\"", profile->ssid);
		while (!join_network(profile, problem)) {
			report("NOT JOINED to \"%s\", and still trying: %s", profile->ssid,
			       problem);
			sleep(RETRY_SECONDS);
		}
		report("joined \"%s\"", profile->ssid);
		while (join_is_connected())
			sleep(CHECK_SECONDS);
	}
}

static int usage(FILE *out, int status)
{
	fputs("Usage: simon-wifi [--print FILE]\n", out);
	return status;
}

static int print_profile(const char *file)
{
	struct profile profile;
	bool good = profile_read(&profile, &(struct diagnostics){ file, stderr });

	fputs(good ? profile.text : "", stdout);
	free(profile.text);
	return good ? EX_OK : EX_CONFIG;
}

int main(int argc, char **argv)
{
	static const struct option known[] = {
		{ "print", required_argument, NULL, 'p' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	int option = getopt_long(argc, argv, "h", known, NULL);
	struct diagnostics diagnostics = { 0 };
	struct profile profile;

	if (option == 'h')
		return usage(stdout, EX_OK);
	if (option == '?' || optind < argc)
		return usage(stderr, EX_USAGE);
	if (option == 'p')
		return print_profile(optarg);
	/* NetworkManager refuses a profile that other users can read. */
	umask(077);
	diagnostics.file = find_file();
	if (!diagnostics.file) {
		report("off, since there is no simon-wifi.txt beside this file");
		return EX_OK;
	}
	if (profile_read(&profile, &diagnostics))
		stay_joined(&profile);
	report("NOT JOINED: %s", diagnostics.first);
	free(profile.text);
	return EX_OK;
}
