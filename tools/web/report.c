#include <errno.h>
#include <string.h>

#include "common/file.h"
#include "common/must.h"
#include "protocol/public.h"
#include "records/days.h"
#include "tools/shared/days.h"
#include "tools/shared/periods.h"
#include "tools/web/console.h"
#include "tools/web/download.h"
#include "tools/web/report.h"

/* Adds up the days that begin with the same `prefix` characters of their date. */
struct sums {
	struct day_reader *days;
	size_t prefix, position;
	struct day sum, undated;
	bool is_public, has_rows;
};

static void write_day(const struct sums *sums, const char *before, const struct day *day, FILE *out)
{
	json_t *whole = day_to_json(day);
	json_t *shown = sums->is_public ? public_day(whole) : json_incref(whole);

	json_object_del(shown, "version");
	json_object_del(shown, "id");
	fputs(before, out);
	json_dumpf(shown, out, JSON_COMPACT);
	json_decref(shown);
	json_decref(whole);
}

static void write_ending(const struct sums *sums, FILE *out)
{
	struct day_survey survey = day_reader_survey(sums->days);

	write_day(sums, "],\"undated\":", &sums->undated, out);
	fprintf(out, ",\"damaged\":%d,\"latest\":", survey.damaged);
	if (survey.latest)
		fprintf(out, "\"%s\"}\n",
			day_date(&(struct day){ .date = survey.latest }, (char[16]){ 0 }));
	else
		fputs("null}\n", out);
}

static bool belongs_to_sum(const struct sums *sums, const struct day *day)
{
	return strncmp(day_date(day, (char[16]){ 0 }), day_date(&sums->sum, (char[16]){ 0 }),
		       sums->prefix) == 0;
}

static int write_sums(void *state, FILE *out)
{
	struct sums *sums = state;
	struct day day;
	int result = day_reader_get(sums->days, sums->position, &day);

	if (result < 0)
		return -1;
	if (!sums->position++)
		fputs("{\"ok\":true,\"rows\":[", out);
	if (sums->sum.clock_set && (!result || (day.clock_set && !belongs_to_sum(sums, &day)))) {
		write_day(sums, sums->has_rows ? "," : "", &sums->sum, out);
		sums->has_rows = true;
		sums->sum.clock_set = false;
	}
	if (!result)
		write_ending(sums, out);
	else if (day.clock_set && !sums->sum.clock_set)
		sums->sum = day;
	else
		fields_merge(day_layout, day.clock_set ? &sums->sum : &sums->undated, &day, 0);
	return result;
}

static int write_days(void *state, FILE *out)
{
	return days_write_part(state, out);
}

/* Reads the arguments `from` and `to`. Returns false if either is not a date. */
static bool read_range(const struct http_request *request, struct day_range *range)
{
	const char *from = query_argument(request, "from"), *to = query_argument(request, "to");

	*range = ALL_DAYS;
	range->undated = !from && !to;
	return (!from || day_parse_date(from, '\0', &range->first)) &&
	       (!to || day_parse_date(to, '\0', &range->last)) && range->first <= range->last;
}

static struct answer refuse_range(void)
{
	return answer_refusal(MHD_HTTP_BAD_REQUEST,
			      "that is not a range of dates; write from=2026-01-01&to=2026-01-31");
}

/* Opens the history that a reply to `records` leads to. On failure, fills in `refusal`. */
static struct day_reader *open_days(json_t *reply, struct day_range range, struct answer *refusal)
{
	int folder = open(text_of(reply, "folder"), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	struct day_reader *days =
		folder < 0 ? NULL : day_reader_begin(folder, json_object_get(reply, "days"), range);
	char problem[128];

	snprintf(problem, sizeof(problem), "cannot read the history: %s; check the SD card",
		 strerror(errno));
	file_close(folder, 0);
	if (!days)
		*refusal =
			answer_refusal(MHD_HTTP_SERVICE_UNAVAILABLE,
				       flag_of(reply, "ok") ? problem : text_of(reply, "message"));
	return days;
}

/* Returns how much of a date names the period that the argument `by` asks for, or 0. */
static size_t read_prefix(const struct http_request *request)
{
	const char *by = query_argument(request, "by");

	if (!by || strcmp(by, "day") == 0)
		return strlen("2026-12-31");
	if (strcmp(by, "month") == 0)
		return strlen("2026-12");
	return strcmp(by, "year") == 0 ? strlen("2026") : 0;
}

struct answer report_sums(const struct http_request *request)
{
	struct answer answer = { MHD_HTTP_OK, "application/json" };
	size_t prefix = read_prefix(request);
	struct day_range range;
	struct day_reader *days;
	json_t *reply;

	if (!read_range(request, &range))
		return refuse_range();
	if (!prefix)
		return answer_refusal(MHD_HTTP_BAD_REQUEST, "write by=day, by=month or by=year");
	range.undated = range.parse_late = true;
	reply = channel_ask(&request->console->channel, "records");
	days = open_days(reply, range, &answer);
	if (days) {
		struct sums *sums = must_alloc(sizeof(*sums));

		*sums = (struct sums){ days, prefix, .is_public = request->role == ROLE_PUBLIC };
		answer.response = download_start(days, write_sums, sums);
	}
	json_decref(reply);
	return answer;
}

/* Returns the dialect that the argument `csv` asks for, or else the config's. */
static enum table_form csv_form(const struct http_request *request, const json_t *reply)
{
	const char *dialect = query_argument(request, "csv");

	if (dialect && strcmp(dialect, "comma") == 0)
		return TABLE_COMMAS;
	return dialect && strcmp(dialect, "semicolon") == 0 ? TABLE_SEMICOLONS
							    : table_csv_form(reply);
}

struct answer report_days(const struct http_request *request)
{
	struct answer answer = { MHD_HTTP_OK, "text/csv" UTF8 };
	struct day_range range;
	struct day_reader *days;
	json_t *reply;

	if (!read_range(request, &range))
		return refuse_range();
	reply = channel_ask(&request->console->channel, "records");
	days = open_days(reply, range, &answer);
	if (days) {
		struct days_report *report = must_alloc(sizeof(*report));

		*report = (struct days_report){ days, csv_form(request, reply),
						request->role == ROLE_PUBLIC };
		answer.response = download_start(days, write_days, report);
	}
	json_decref(reply);
	return answer;
}

static struct answer periods(const struct http_request *request, bool as_csv)
{
	json_t *reply = channel_ask(&request->console->channel, "records");
	char *text;
	size_t size;
	FILE *out = must_stream(&text, &size);
	bool written = periods_write(reply, as_csv ? csv_form(request, reply) : TABLE_JSON, out);
	struct answer answer;

	fclose(out);
	answer = written ? answer_text(MHD_HTTP_OK, as_csv ? "text/csv" UTF8 : "application/json",
				       text)
			 : answer_refusal(MHD_HTTP_SERVICE_UNAVAILABLE, text_of(reply, "message"));
	free(text);
	json_decref(reply);
	return answer;
}

struct answer report_periods(const struct http_request *request)
{
	return periods(request, false);
}

struct answer report_periods_csv(const struct http_request *request)
{
	return periods(request, true);
}
