/* Which cause raises which fault. */
#include "board/runtime/worker.h"
#include "core/names.h"
#include "daemon/daemon.h"
#include "daemon/log.h"

bool daemon_sound_is_optional(const struct daemon *daemon)
{
	return daemon->options.virtual && !daemon->config.board.sound.device[0];
}

static const char *cause(const struct health *health)
{
	return health->state == DEVICE_FAILED ? health->text : NULL;
}

static const char *name_stuck(uint32_t stuck, char text[HEALTH_TEXT_SIZE])
{
	char *end = text;

	if (!stuck)
		return NULL;
	FOR_EACH_BIT(button, stuck)
		end += sprintf(end, "%s%s", end == text ? "" : ", ", button_name(button));
	sprintf(end, " %s down; free the button, or look for a short or the wrong polarity",
		bit_count(stuck) > 1 ? "stay" : "stays");
	return text;
}

void daemon_review(struct daemon *daemon)
{
	static const enum fault fault_of[PART_COUNT] = {
		[PART_HEADER] = FAULT_GPIO,	[PART_SOUND] = FAULT_SOUND,
		[PART_EXPANDERS] = FAULT_GPIO,	[PART_PIXELS] = FAULT_DISPLAY,
		[PART_DISPLAY] = FAULT_DISPLAY,
	};
	char stuck[HEALTH_TEXT_SIZE];
	const char *causes[FAULT_COUNT] = {
		[FAULT_CONFIG] = cause(&daemon->config_health),
		[FAULT_STUCK] = name_stuck(daemon->cabinet.stuck, stuck),
		[FAULT_STORAGE] = cause(worker_health(daemon->storage)),
	};

	for (enum part part = 0; part < PART_COUNT; part++) {
		if (!causes[fault_of[part]])
			causes[fault_of[part]] = cause(board_health(&daemon->board, part));
	}
	if (causes[FAULT_SOUND] && daemon_sound_is_optional(daemon)) {
		if (!daemon->told_of_silence)
			log_line(LOG_INFO, "there is no sound card, so the cabinet plays silently");
		daemon->told_of_silence = true;
		causes[FAULT_SOUND] = NULL;
	}
	faults_update(&daemon->faults, causes, daemon->cabinet.now);
	if (daemon->faults.raised != daemon->cabinet.faults)
		daemon_send(daemon, EVENT_FAULTS, (int)daemon->faults.raised);
}
