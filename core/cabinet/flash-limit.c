#include "core/cabinet/flash-limit.h"

static void count_flash(usec_t expiry[FLASHES_PER_SECOND], usec_t now)
{
	for (int i = 1; i < FLASHES_PER_SECOND; i++)
		expiry[i - 1] = expiry[i];
	expiry[FLASHES_PER_SECOND - 1] = now + SECONDS(1);
}

static bool same_lamp(const struct lamp *a, const struct lamp *b)
{
	return a->level == b->level && a->color.red == b->color.red &&
	       a->color.green == b->color.green && a->color.blue == b->color.blue;
}

static void limit_colors(usec_t *expiry, const struct frame *before, struct frame *frame)
{
	uint32_t changed = 0;

	FOR_EACH_BIT(pad, frame->glowing & ~frame->lit & ~before->lit)
		changed |= same_lamp(&before->lamp[pad], &frame->lamp[pad]) ? 0 : BIT(pad);
	if (changed && !frame_before(frame, expiry[0])) {
		count_flash(expiry, frame->time);
		return;
	}
	FOR_EACH_BIT(pad, changed)
		frame->lamp[pad] = before->lamp[pad];
}

void flash_limit_apply(struct flash_limit *limit, const struct frame *before, struct frame *frame,
		       usec_t scheduled)
{
	if (frame->glowing)
		limit_colors(limit->color_expiry, before, frame);
	FOR_EACH_BIT(lamp, frame->lit & ~before->lit & LAMPS)
		count_flash(limit->expiry[lamp], frame->time);
	FOR_EACH_BIT(lamp, before->lit & ~frame->lit & LAMPS) {
		usec_t oldest = limit->expiry[lamp][0];

		if (oldest - SECONDS(1) >= scheduled || !frame_before(frame, oldest))
			continue;
		frame->lit |= BIT(lamp);
		if (lamp < MAX_PADS)
			frame->lamp[lamp] = before->lamp[lamp];
	}
}
