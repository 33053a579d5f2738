#include <errno.h>
#include <unistd.h>

#include "board/input/queue.h"

void edge_emit(const struct edge_sink *sink, const struct edge *edges, int count)
{
	if (sink->queue) {
		input_add(sink->queue, edges, count);
		return;
	}
	while (write(sink->pipe, edges, (size_t)count * sizeof(*edges)) < 0 && errno == EINTR)
		;
}

void input_add(struct input_queue *queue, const struct edge *edges, int count)
{
	if (queue->first == queue->count)
		queue->first = queue->count = 0;
	/* An insertion sort: there is nearly always one edge, and equal times keep their order. */
	for (int i = 0; i < count && queue->count < LENGTH(queue->edge); i++) {
		int at = queue->count++;

		for (; at > queue->first && queue->edge[at - 1].time > edges[i].time; at--)
			queue->edge[at] = queue->edge[at - 1];
		queue->edge[at] = edges[i];
	}
}

usec_t input_newest_edge_time(const struct input_queue *queue)
{
	return queue->first < queue->count ? queue->edge[queue->count - 1].time : 0;
}

static void apply(struct debouncer *debouncer, const struct edge *edge)
{
	if (edge->kind == EDGE_FIRST)
		debounce_restart(debouncer, edge->button, edge->closed, edge->time);
	else if (edge->kind == EDGE_CHANGE ||
		 edge->closed != debouncer->contact[edge->button].closed)
		debounce_edge(debouncer, edge->button, edge->closed, edge->time);
}

bool input_next(struct input_queue *queue, usec_t until, struct event *event)
{
	int button = 0;
	usec_t due = debounce_deadline(&queue->debouncer, &button);

	for (; queue->first < queue->count; queue->first++) {
		const struct edge *edge = &queue->edge[queue->first];

		if (edge->time >= due || edge->time > until)
			break;
		apply(&queue->debouncer, edge);
		if (edge->kind == EDGE_OVERFLOW)
			queue->overflowed |= BIT(edge->button);
		due = debounce_deadline(&queue->debouncer, &button);
	}
	if (due > until)
		return false;
	*event = (struct event){ .type = debounce_settle(&queue->debouncer, button),
				 .value = button,
				 .time = due };
	return true;
}

usec_t input_deadline(const struct input_queue *queue)
{
	int button;
	usec_t settled = debounce_deadline(&queue->debouncer, &button);

	return queue->first < queue->count ? MIN(settled, queue->edge[queue->first].time) : settled;
}
