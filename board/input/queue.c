#include "board/input/queue.h"

void buttons_add(struct buttons *buttons, const struct edge *edges, int count)
{
	if (buttons->first == buttons->count)
		buttons->first = buttons->count = 0;
	/* An insertion sort: there is nearly always one edge, and equal times keep their order. */
	for (int i = 0; i < count && buttons->count < BUTTONS_BATCH; i++) {
		int at = buttons->count++;

		for (; at > buttons->first && buttons->batch[at - 1].time > edges[i].time; at--)
			buttons->batch[at] = buttons->batch[at - 1];
		buttons->batch[at] = edges[i];
	}
}

usec_t buttons_horizon(const struct buttons *buttons)
{
	return buttons->first < buttons->count ? buttons->batch[buttons->count - 1].time : 0;
}

static void apply(struct debouncer *debouncer, const struct edge *edge)
{
	if (edge->signal == SIGNAL_FIRST)
		debounce_restart(debouncer, edge->button, edge->closed, edge->time);
	else if (edge->signal == SIGNAL_EDGE ||
		 edge->closed != debouncer->contact[edge->button].closed)
		debounce_edge(debouncer, edge->button, edge->closed, edge->time);
}

bool buttons_next(struct buttons *buttons, usec_t until, struct event *event)
{
	int button = 0;
	usec_t due = debounce_deadline(&buttons->debouncer, &button);

	for (; buttons->first < buttons->count; buttons->first++) {
		const struct edge *edge = &buttons->batch[buttons->first];

		if (edge->time >= due || edge->time > until)
			break;
		apply(&buttons->debouncer, edge);
		due = debounce_deadline(&buttons->debouncer, &button);
	}
	if (due > until)
		return false;
	*event = (struct event){ .type = debounce_settle(&buttons->debouncer, button),
				 .value = button,
				 .time = due };
	return true;
}

usec_t buttons_deadline(const struct buttons *buttons)
{
	int button;

	return debounce_deadline(&buttons->debouncer, &button);
}
