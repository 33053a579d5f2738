#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <pthread.h>
#include <string.h>

#include "common/embedded.h"
#include "common/file.h"
#include "common/must.h"
#include "config/config.h"
#include "config/languages.h"
#include "config/syntax/decode.h"
#include "config/syntax/ini.h"

#define MAX_SENTENCES 256

/* English is the first. */
extern const struct embedded_file language_files[];

static struct sentence {
	const char *id, *text;
} english[MAX_SENTENCES + 1];

struct language_reader {
	struct diagnostics own; /* for the language file */
	struct diagnostics *config;
	sentence_handler *handler;
	void *context;
};

static void refuse_section(void *context, int line, const char *name)
{
	diagnose_error(&((struct language_reader *)context)->own, line,
		       "a language file has no sections; remove this line");
}

static void keep_english(void *next, const struct ini_setting *setting)
{
	struct sentence **place = next;

	must(*place < english + MAX_SENTENCES ? 0 : -1, "MAX_SENTENCES");
	*(*place)++ = (struct sentence){ setting->name, setting->value };
}

static void read_english(void)
{
	static char *text;

	text = must_format("%s", language_files->text);
	ini_read(text, &(struct ini_handler){ NULL, keep_english, &(struct sentence *){ english } },
		 &(struct diagnostics){ .file = "" });
}

const char *language_english(const char *id)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	const struct sentence *sentence = english;

	pthread_once(&once, read_english);
	while (sentence->id && strcmp(sentence->id, id) != 0)
		sentence++;
	return sentence->text;
}

bool language_is_code(const char *text)
{
	return strlen(text) < LANGUAGE_SIZE &&
	       fnmatch("[a-z][a-z]?([a-z])?(-[a-z][a-z])", text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool language_of_file(const char *name, char code[LANGUAGE_SIZE])
{
	size_t length = 0;

	if (fnmatch(LANGUAGE_FILE_PREFIX "*.txt", name, FNM_CASEFOLD) != 0)
		return false;
	name += strlen(LANGUAGE_FILE_PREFIX);
	for (; name[length] != '.' && length < LANGUAGE_SIZE - 1; length++)
		code[length] = (char)tolower((unsigned char)name[length]);
	code[length] = '\0';
	/* Windows hides the ending, so an owner may add it a second time. */
	return language_is_code(code) &&
	       fnmatch("+(.txt)", name + length, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static DIR *open_folder(const char *path)
{
	char folder[PATH_MAX];

	return config_folder(path, folder) ? opendir(folder) : NULL;
}

static void add_code(struct languages *languages, const char *code)
{
	for (int i = 0; i < languages->count; i++) {
		if (strcmp(languages->code[i], code) == 0)
			return;
	}
	if (languages->count < MAX_LANGUAGES)
		strcpy(languages->code[languages->count++], code);
}

struct languages languages_list(const char *path)
{
	struct languages languages = { 0 };
	DIR *folder = open_folder(path);
	char code[LANGUAGE_SIZE];

	for (const struct embedded_file *file = language_files; file->name; file++)
		add_code(&languages, (char[]){ file->name[0], file->name[1], '\0' });
	for (const struct dirent *file; folder && (file = readdir(folder));) {
		if (language_of_file(file->d_name, code))
			add_code(&languages, code);
	}
	if (folder)
		closedir(folder);
	return languages;
}

/* Returns the first {name} of the sentence that `model` lacks, or NULL. */
static const char *find_unknown_name(const char *sentence, const char *model)
{
	for (const char *name = sentence; (name = strchr(name, '{')); name++) {
		if (!memmem(model, strlen(model), name, strcspn(name, "}") + 1))
			return name;
	}
	return NULL;
}

static void take_sentence(void *context, const struct ini_setting *setting)
{
	struct language_reader *reader = context;
	const char *model = language_english(setting->name);

	if (!model)
		diagnose_error(&reader->own, setting->line,
			       "there is no sentence '%.40s'; copy the id from the English file",
			       setting->name);
	else if (find_unknown_name(setting->value, model))
		diagnose_error(&reader->own, setting->line,
			       "a name in { } is wrong; keep those of the English sentence: %s",
			       model);
	else if (*setting->value && reader->handler)
		reader->handler(reader->context, setting->name, setting->value);
}

static void pass_on(void *context, bool is_error, int line, const char *message)
{
	const struct language_reader *reader = context;

	diagnose_warning(reader->config, 0, "%s%s%.0d is left out: %s", reader->own.file,
			 line ? ", line " : "", line, message);
}

/* Takes over `text`, which may be NULL. */
static void read_text(struct language_reader *reader, char *text)
{
	if (text)
		ini_read(text, &(struct ini_handler){ refuse_section, take_sentence, reader },
			 &reader->own);
	free(text);
}

static void read_own_file(struct language_reader *reader, int folder, const char *name)
{
	size_t size;
	char *bytes = file_read(folder, name, FILE_LIMIT, &size);

	reader->own.file = name;
	if (!bytes)
		diagnose_error(&reader->own, 0,
			       "%s; make it a readable text file of at most 64 KiB",
			       strerror(errno));
	read_text(reader, bytes ? config_decode(bytes, size, &reader->own) : NULL);
	free(bytes);
}

void language_read(const char *code, struct diagnostics *diagnostics, sentence_handler *handler,
		   void *context)
{
	struct language_reader reader = {
		{ "", .note = pass_on, .context = &reader }, diagnostics, handler, context
	};
	DIR *folder = open_folder(diagnostics->file);
	char own[LANGUAGE_SIZE];

	/* A regional language, such as fr-ca, needs to have only what differs. */
	for (const struct embedded_file *file = language_files; handler && file->name; file++) {
		if (strncmp(code, file->name, 2) == 0 && !isalpha((unsigned char)code[2]))
			read_text(&reader, must_format("%s", file->text));
	}
	for (const struct dirent *file; folder && (file = readdir(folder));) {
		if (language_of_file(file->d_name, own) && strcmp(own, code) == 0)
			read_own_file(&reader, dirfd(folder), file->d_name);
	}
	if (folder)
		closedir(folder);
}
