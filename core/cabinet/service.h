/* Service mode: pages of tests and counts that need only the cabinet's own buttons and digits. */
#pragma once

#include "core/cabinet/marquee.h"
#include "core/cabinet/sign.h"
#include "core/cabinet/staff.h"
#include "core/status.h"

struct service {
	int page;
	usec_t since;		 /* when this page was opened */
	usec_t hotspot_asked_at; /* 0 unless staff have asked for the hotspot in this visit */
	struct sign sign;
	struct staff staff;
};

/* What the pages show. */
struct service_view {
	const struct rules *rules;
	const struct records *records;
	const struct fault_codes *codes;
	uint32_t held;		  /* buttons */
	const uint32_t *warnings; /* for each enum warning, the buttons that have it */
	enum records_state records_state;
	enum hotspot hotspot;
	uint32_t address;
};

void service_begin(struct service *service, usec_t now);
/* With `has_books`, the staff pages follow the first three. */
void service_next_page(struct service *service, bool has_books, usec_t now);
/* Returns the staff page whose change this press has confirmed, or STAFF_PAGES. */
enum staff_page service_press(struct service *service, int button, struct records *records,
			      usec_t now);
void service_draw(const struct service *service, const struct service_view *view,
		  struct frame *frame);
