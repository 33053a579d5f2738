#include <string.h>

#include "common/file.h"
#include "common/must.h"
#include "common/text.h"
#include "config/network.h"
#include "protocol/message.h"
#include "tools/shared/notes.h"

#define CHECK_NAME                                                                                 \
	"check the name with its capital letters, and that the router is on and near; a 5 GHz "    \
	"network also needs the cabinet's time zone"
#define MAKE_ROOM "it could not be written; make room on this partition, and check the SD card."
#define NOT_FINISHED "The restore of {name} is NOT FINISHED: "
#define LEAVE_IT                                                                                   \
	". Leave the file as it is. It is tried again each hour and at power-on, and is never "    \
	"restored twice."

/* {FIELD} stands for that field of the note. The field `cause` is itself a note. */
static const struct {
	const char *what, *words;
} table[] = {
	/* The file "wifi", from simon-wifi */
	{ "no wifi file", "off, since the card has no simon-wifi.txt" },
	{ "bad wifi file", "NOT JOINED: {detail}" },
	{ "joining", "trying to join \"{name}\"" },
	{ "joined", "joined \"{name}\"" },
	{ "left for hotspot", "left \"{name}\", since staff asked for the hotspot; it joins again "
			      "when the hotspot has been unused for 15 minutes" },
	{ "not joined", "NOT JOINED to \"{name}\", and still trying: {cause}" },
	{ "not joined for now", "NOT JOINED to \"{name}\", and will try again when the hotspot has "
				"been unused for 15 minutes: {cause}" },

	/* The file "hotspot", from simon-wifi */
	{ "hotspot up", "up as \"{name}\"; the console is at http://" HOTSPOT_ADDRESS },
	{ "hotspot failed", "NOT UP, and still trying: {cause}" },
	{ "hotspot off", "off, since [hotspot] password is not set" },
	{ "hotspot not needed", "down, since the cabinet has joined the venue's Wi-Fi; to have it, "
				"press pad 1 on service page t3" },
	{ "hotspot overlaps",
	  "down, since the network on the cable also uses " HOTSPOT_ADDRESS "; use the cabinet's "
	  "address on that network, or unplug the cable" },
	{ "hotspot coming", "not up yet" },
	{ "hotspot down", "down; for it to come up, enter service mode, or switch off and on" },

	/* The causes of those two */
	{ "wrong password",
	  "the network did not accept the password; check it, and that the router is near. If it "
	  "is right, set the router to WPA2, not WPA2/WPA3" },
	{ "no password", "the network wants a password; write it after password =" },
	{ "no network", "no network with that name and a password was found; " CHECK_NAME },
	{ "no open network", "no open network with that name was found; add its password if it has "
			     "one, and " CHECK_NAME },
	{ "no address",
	  "the network gave the cabinet no address; ask whoever runs it to allow the cabinet" },
	{ "no radio", "no Wi-Fi radio is ready; if this Pi has none, use a cable" },
	{ "network error",
	  "NetworkManager says \"{detail}\"; check simon-wifi.txt and the router" },
	{ "system error", "the system says \"{detail}\"; switch off and on" },

	/* The file "ssh", from simon-access */
	{ "ssh on", "on, for root, with the key in {name}" },
	{ "private key", "OFF: {name} is a private key; delete it from the card, and save the "
			 "public key instead" },
	{ "no key",
	  "OFF: {name} holds no public key; save the .pub file of ssh-keygen under that name" },
	{ "ssh failed", "OFF: the server could not be set up; write the image to a new card" },

	/* The file "warnings", from simon-access and simon-card */
	{ "ignored settings",
	  "the settings in {name}, from Raspberry Pi Imager or for a plain Raspberry Pi OS, were "
	  "ignored; use simon-wifi.txt, simon-ssh.txt and timezone in simon.ini instead, and "
	  "delete {name}." },
	{ "no overlay",
	  "the system started without its overlay in memory, so the network may not work, and a "
	  "power cut may damage the card; check that cmdline.txt is one line and has "
	  "overlayroot=tmpfs:recurse=0, or write the image again." },

	/* The file "records", from simon-desk */
	{ "restored", "{name} has been restored, and is now called simon-restored.json." },
	{ "restored in place", "{name} has been restored, but could not be renamed; delete it." },
	{ "restore refused", "NOT RESTORED, and nothing is changed: {name}: {detail}. It is tried "
			     "again each hour, until you delete it." },
	{ "restore unfinished", NOT_FINISHED "{detail}" LEAVE_IT },
	{ "restore unanswered", NOT_FINISHED "the cabinet did not answer" LEAVE_IT },
	{ "restore has no id", NOT_FINISHED
	  "this partition is full or damaged; make room, or copy the file again" LEAVE_IT },
	{ "restore set aside",
	  "{name} is NOT RESTORED, because {other} was there too. It is now called {detail}." },
	{ "two restores", "Both {other} and {name} ask for a restore; delete one of them." },
	{ "report not written", "{name} is out of date: " MAKE_ROOM },
	{ "backup not written", "No new backup: " MAKE_ROOM },
	{ "no backup", "No new backup: {detail}." },
	{ "old backup",
	  "{name} may hold records that this cabinet lacks, as may any later one with a number. To "
	  "restore one, rename it to simon-restore.json; otherwise delete it." },
};

static const char *path_of(const char *folder, const char *file, char path[PATH_MAX])
{
	snprintf(path, PATH_MAX, "%s/%s", folder, file);
	return path;
}

json_t *notes_read(const char *folder, const char *file)
{
	FILE *in = fopen(path_of(folder, file, (char[PATH_MAX]){ 0 }), "re");
	json_t *notes = json_array(), *note;

	while (in && (note = json_loadf(in, JSON_DISABLE_EOF_CHECK, NULL)))
		json_array_append_new(notes, note);
	if (in)
		fclose(in);
	return notes;
}

int notes_write(const char *folder, const char *file, const json_t *notes)
{
	const json_t *note;
	char *text;
	size_t size, i;
	FILE *out = must_stream(&text, &size);
	int result;

	json_array_foreach(notes, i, note) {
		json_dumpf(note, out, JSON_COMPACT);
		fputc('\n', out);
	}
	fclose(out);
	result = file_update(AT_FDCWD, path_of(folder, file, (char[PATH_MAX]){ 0 }), text);
	free(text);
	return result;
}

json_t *note_make(const char *what, const char *name, const char *detail)
{
	return json_pack("{ss so* so*}", "what", what, "name", name ? json_text(name) : NULL,
			 "detail", detail ? json_text(detail) : NULL);
}

/* Writes a note's words. The gap {cause} gets the text `cause`. */
static void fill_in(const json_t *note, const char *cause, FILE *out)
{
	const char *words = "{what}";

	for (int i = 0; i < LENGTH(table); i++)
		words = text_is(note, "what", table[i].what) ? table[i].words : words;
	for (; *words; words++) {
		char field[16];

		if (*words != '{') {
			fputc(*words, out);
			continue;
		}
		snprintf(field, sizeof(field), "%.*s", (int)strcspn(words + 1, "}"), words + 1);
		fputs(strcmp(field, "cause") == 0 ? cause : text_of(note, field), out);
		words += strlen(field) + 1;
	}
}

static char *words_with(const json_t *note, const char *cause)
{
	char *text;
	size_t size;
	FILE *out = must_stream(&text, &size);

	fill_in(note, cause, out);
	fclose(out);
	return text_sanitize(text);
}

char *note_words(const json_t *note)
{
	char *cause = words_with(json_object_get(note, "cause"), "");
	char *words = words_with(note, cause);

	free(cause);
	return words;
}
