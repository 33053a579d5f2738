#include <alsa/asoundlib.h>
#include <sys/stat.h>

#include "board/sound/cards.h"

/* Works out a card's kind and name from the id and the driver that ALSA reports. */
static struct card card_describe(const char *id, const char *driver)
{
	static const struct {
		const char *keyword;
		enum card_kind kind;
	} keywords[] = {
		{ "usb", CARD_USB },	  { "hdmi", CARD_HDMI },    { "headphones", CARD_JACK },
		{ "bcm2835", CARD_JACK }, { "dummy", CARD_SILENT },
	};
	struct card card = { .kind = strcmp(id, "Loopback") == 0 ? CARD_SILENT : CARD_HAT };

	for (int i = 0; i < LENGTH(keywords); i++) {
		if (strcasestr(id, keywords[i].keyword) ||
		    strcasestr(driver, keywords[i].keyword)) {
			card.kind = keywords[i].kind;
			break;
		}
	}
	/*
	 * HDMI needs IEC958 frames, which plughw cannot make. Other cards avoid sysdefault's delay.
	 */
	if (card.kind == CARD_HDMI)
		snprintf(card.name, sizeof(card.name), "sysdefault:CARD=%s", id);
	else
		snprintf(card.name, sizeof(card.name), "plughw:CARD=%s,DEV=0", id);
	return card;
}

static bool read_card(int number, struct card *card)
{
	snd_ctl_card_info_t *info;
	snd_ctl_t *control;
	char name[16];
	bool found;

	snd_ctl_card_info_alloca(&info);
	snprintf(name, sizeof(name), "hw:%d", number);
	if (snd_ctl_open(&control, name, 0) < 0)
		return false;
	found = snd_ctl_card_info(control, info) == 0;
	if (found)
		*card = card_describe(snd_ctl_card_info_get_id(info),
				      snd_ctl_card_info_get_driver(info));
	snd_ctl_close(control);
	return found;
}

/* Sorts by kind and then by name, because card numbers change from boot to boot. */
static int compare(const void *left, const void *right)
{
	const struct card *a = left, *b = right;

	return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name, b->name);
}

int cards_list(struct card cards[MAX_CARDS])
{
	int count = 0, number = -1;

	while (count < MAX_CARDS && snd_card_next(&number) == 0 && number >= 0)
		count += read_card(number, &cards[count]);
	qsort(cards, (size_t)count, sizeof(cards[0]), compare);
	return count;
}

int64_t cards_mtime(void)
{
	struct stat status;

	if (stat("/dev/snd", &status) < 0)
		return 0;
	return SECONDS(status.st_mtim.tv_sec) + status.st_mtim.tv_nsec / 1000;
}
