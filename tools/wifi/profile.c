#include <errno.h>
#include <string.h>

#include "common/file.h"
#include "common/must.h"
#include "common/text.h"
#include "config/network.h"
#include "config/syntax/decode.h"
#include "config/syntax/ini.h"
#include "config/syntax/words.h"
#include "tools/wifi/profile.h"

/* WPA takes a passphrase of these lengths in bytes, or the key itself in hexadecimal. */
#define MIN_PASSWORD 8
#define MAX_PASSWORD 63
#define HEX_KEY_LENGTH 64

struct reader {
	struct profile *profile;
	struct diagnostics *diagnostics;
	FILE *out;    /* the profile's text */
	bool copying; /* the current section goes to NetworkManager as it is */
	int ssid_line, password_line;
	char password[HEX_KEY_LENGTH + 1];
	char key_mgmt[32];
};

static void write_setting(FILE *out, const char *name, const char *value)
{
	fprintf(out, "%s=", name);
	for (; *value; value++) {
		if (*value == '\\' || *value == ' ')
			fputs(*value == ' ' ? "\\s" : "\\\\", out);
		else
			fputc(*value, out);
	}
	fputc('\n', out);
}

static void read_section(void *context, int line, const char *name)
{
	/* For a fixed address, and for a network that wants a user name. */
	static const char *const copied[] = { "ipv4", "ipv6", "802-1x" };
	struct reader *reader = context;

	reader->copying = false;
	for (int i = 0; name && i < LENGTH(copied); i++) {
		if (same_word(name, copied[i])) {
			fprintf(reader->out, "[%s]\n", copied[i]);
			reader->copying = true;
		}
	}
}

static void note_line(struct reader *reader, int *first_line, int line)
{
	if (*first_line)
		diagnose_error(reader->diagnostics, line,
			       "line %d has this setting already; keep only one network",
			       *first_line);
	*first_line = line;
}

static void read_ssid(struct reader *reader, int line, const char *value)
{
	note_line(reader, &reader->ssid_line, line);
	if (strlen(value) > MAX_SSID)
		diagnose_error(reader->diagnostics, line,
			       "a network's name has at most %d bytes; copy it from a phone's list "
			       "of networks",
			       MAX_SSID);
	snprintf(reader->profile->ssid, sizeof(reader->profile->ssid), "%s", value);
}

static void read_password(struct reader *reader, int line, const char *value)
{
	size_t length = strlen(value);
	bool is_key = length == HEX_KEY_LENGTH && strspn(value, "0123456789abcdefABCDEF") == length;

	note_line(reader, &reader->password_line, line);
	if (length && !is_key && (length < MIN_PASSWORD || length > MAX_PASSWORD))
		diagnose_error(reader->diagnostics, line,
			       "a Wi-Fi password has %d to %d characters; correct it, or leave it "
			       "empty for an open network",
			       MIN_PASSWORD, MAX_PASSWORD);
	snprintf(reader->password, sizeof(reader->password), "%s", value);
}

/* No message quotes a line, since any line may hold the password. */
static void read_setting(void *context, const struct ini_setting *setting)
{
	struct reader *reader = context;
	const char *name = setting->name, *value = setting->value;
	int line = setting->line;

	if (reader->copying)
		write_setting(reader->out, name, value);
	else if (same_word(name, "name") || same_word(name, "ssid"))
		read_ssid(reader, line, value);
	else if (same_word(name, "password") || same_word(name, "psk"))
		read_password(reader, line, value);
	else if (same_word(name, "key-mgmt"))
		snprintf(reader->key_mgmt, sizeof(reader->key_mgmt), "%s", value);
	/* NetworkManager's own files have these three, for which write_network() has fixed values.
	 */
	else if (!same_word(name, "id") && !same_word(name, "type") && !same_word(name, "hidden"))
		diagnose_error(
			reader->diagnostics, line,
			"this setting is not known; write only name = ... and password = ...");
}

/*
 * Writes the profile up to its [wifi] section. NetworkManager does not connect by itself, because
 * it would give up after one failed handshake. Power saving (2 is off) delays replies.
 */
static void write_start(FILE *out, const struct profile *profile)
{
	fprintf(out,
		"[connection]\nid=%s\ntype=wifi\nautoconnect=false\n[wifi]\npowersave=2\nssid=",
		profile->id);
	/* As a list of bytes, a name needs no escapes. */
	for (const char *at = profile->ssid; *at; at++)
		fprintf(out, "%d;", (unsigned char)*at);
	fputc('\n', out);
}

static void write_network(struct reader *reader)
{
	struct profile *profile = reader->profile;

	write_start(reader->out, profile);
	/* A search for a hidden network finds a visible one too. */
	fputs("hidden=true\n", reader->out);
	profile->open = !*reader->password && strcmp(reader->key_mgmt, "wpa-psk") == 0;
	if (profile->open)
		return;
	fputs("[wifi-security]\n", reader->out);
	write_setting(reader->out, "key-mgmt", reader->key_mgmt);
	if (*reader->password)
		write_setting(reader->out, "psk", reader->password);
}

bool profile_parse(struct profile *profile, const char *bytes, size_t size,
		   struct diagnostics *diagnostics)
{
	struct reader reader = { profile, diagnostics, .key_mgmt = "wpa-psk" };
	char *text = config_decode(bytes, size, diagnostics);

	*profile = (struct profile){ PROFILE_ID };
	reader.out = must_stream(&profile->text, &size);
	if (text)
		ini_read(text, &(struct ini_handler){ read_section, read_setting, &reader },
			 diagnostics);
	if (!diagnostics->errors && !*profile->ssid)
		diagnose_error(diagnostics, reader.ssid_line,
			       "the network has no name; write it after name =");
	write_network(&reader);
	fclose(reader.out);
	free(text);
	return diagnostics->errors == 0;
}

bool profile_read(struct profile *profile, struct diagnostics *diagnostics)
{
	size_t size;
	char *bytes = file_read(AT_FDCWD, diagnostics->file, FILE_LIMIT, &size);

	*profile = (struct profile){ 0 };
	if (bytes)
		profile_parse(profile, bytes, size, diagnostics);
	else
		diagnose_error(diagnostics, 0,
			       "cannot read the file: %s; save it again as plain text",
			       strerror(errno));
	free(bytes);
	return diagnostics->errors == 0;
}

/*
 * The Pi's radio fails with protected management frames, so they are off (1), and so is WPS. The
 * address is fixed, because NetworkManager's "shared" would route the guests on to the venue's
 * Ethernet.
 */
void profile_for_hotspot(struct profile *profile, const char *name, const char *password)
{
	size_t length = 0, size;
	FILE *out;

	*profile = (struct profile){ HOTSPOT_ID };
	for (size_t next;
	     (next = (size_t)text_character(name + length)) && length + next <= MAX_SSID;)
		length += next;
	memcpy(profile->ssid, name, length);
	out = must_stream(&profile->text, &size);
	write_start(out, profile);
	fputs("mode=ap\nband=bg\nchannel=6\n"
	      "[ipv4]\nmethod=manual\naddress1=" HOTSPOT_ADDRESS "/24\nnever-default=true\n"
	      "[ipv6]\nmethod=disabled\n"
	      "[wifi-security]\nkey-mgmt=wpa-psk\nproto=rsn\npairwise=ccmp\ngroup=ccmp\npmf=1\n"
	      "wps-method=1\n",
	      out);
	write_setting(out, "psk", password);
	fclose(out);
}
