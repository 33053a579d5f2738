/** Ranges of dates. A date is text such as 2026-12-31, so the browser's time zone plays no part. */

/**
 * @typedef {{span: string, from: string, to: string}} Range `span` is week, month, year, dates or undated.
 * @typedef {"day" | "month" | "year"} Unit
 */

const DAY_MS = 86400000;
/** How many characters of a date name each unit. */
export const PREFIX = { day: 10, month: 7, year: 4 };

/**
 * @param {string} date
 * @param {number} days
 */
export const addDays = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** @param {Range} range */
const length = ({ from, to }) => (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} options
 */
const format = (date, options) => new Date(date).toLocaleDateString(undefined, { ...options, timeZone: "UTC", calendar: "gregory" });

/** @param {string} date */
export const dateName = date => format(date, { day: "numeric", month: "short", year: "numeric" });

/**
 * Returns the week from Monday, the month or the year that holds a date.
 * @param {string} span
 * @param {string} date
 * @returns {Range}
 */
export function around(span, date) {
	if (span === "year")
		return { span, from: `${date.slice(0, 4)}-01-01`, to: `${date.slice(0, 4)}-12-31` };
	if (span === "month") {
		const from = `${date.slice(0, 7)}-01`;
		return { span, from, to: addDays(`${addDays(from, 31).slice(0, 7)}-01`, -1) };
	}
	const from = addDays(date, -(new Date(date).getUTCDay() + 6) % 7);
	return { span, from, to: addDays(from, 6) };
}

/**
 * Returns the range before (-1) or after (1).
 * @param {Range} range
 * @param {number} direction
 * @returns {Range}
 */
export function step(range, direction) {
	const { span, from, to } = range, days = direction * length(range);
	return span === "dates" ? { span, from: addDays(from, days), to: addDays(to, days) }
		: around(span, addDays(direction < 0 ? from : to, direction));
}

/**
 * Returns the part of a range that has happened, and the range to compare that with.
 * @param {Range} range
 * @param {string} today
 * @returns {[Range, Range]}
 */
export function soFar(range, today) {
	const before = step(range, -1), part = { ...range, to: today };
	if (range.from > today || range.to <= today)
		return [range, before];
	if (range.span === "dates")
		return [part, step(part, -1)];
	return [part, { ...before, to: [before.to, addDays(before.from, length(part) - 1)].sort()[0] }];
}

/** @param {{from: string, to: string}} range */
export const datesName = ({ from, to }) => from === to ? dateName(from) : `${dateName(from)} – ${dateName(to)}`;

/** @param {Range} range */
export function rangeName(range) {
	if (range.span === "undated")
		return "While the clock was not set";
	return range.span === "year" || range.span === "month" ? wholeName(range.from, range.span) : datesName(range);
}

/**
 * @param {Range} range
 * @returns {Unit} What one bar stands for.
 */
export const unitOf = range => length(range) <= 92 ? "day" : length(range) <= 1100 ? "month" : "year";

/**
 * Returns the first date of each bar.
 * @param {string} from
 * @param {string} to
 * @param {Unit} unit
 */
export function barDates(from, to, unit) {
	const dates = [];
	for (let date = from; Date.parse(date) <= Date.parse(to); date = addDays(unit === "day" ? date : around(unit, date).to, 1))
		dates.push(date);
	return dates;
}

/**
 * @param {string} date
 * @param {"month" | "year"} unit
 */
const wholeName = (date, unit) => format(date, unit === "month" ? { month: "long", year: "numeric" } : { year: "numeric" });

/**
 * Names the dates of the bar that begins at `date`. The first and the last bar may be cut short.
 * @param {string} date
 * @param {Unit} unit
 * @param {string} end The last date of the chart.
 */
export function barName(date, unit, end) {
	if (unit === "day")
		return format(date, { weekday: "short", day: "numeric", month: "short", year: "numeric" });
	const { from, to } = around(unit, date);
	return from === date && to <= end ? wholeName(date, unit) : datesName({ from: date, to: [to, end].sort()[0] });
}

/**
 * @param {string} date
 * @param {Range} range
 */
export function tick(date, range) {
	const unit = unitOf(range), within = unit === "day" ? PREFIX.month : PREFIX.year;
	const isPlain = range.from.slice(0, within) === range.to.slice(0, within);
	if (range.span === "week")
		return format(date, { weekday: "short" });
	if (unit === "day")
		return format(date, isPlain ? { day: "numeric" } : { day: "numeric", month: "short" });
	return format(date, unit === "year" ? { year: "numeric" } : isPlain ? { month: "short" } : { month: "short", year: "2-digit" });
}
