/** Ranges of dates. A date is text such as 2026-12-31, so the browser's time zone plays no part. */

/**
 * @typedef {{span: string, from: string, to: string}} Range `span` is week, month, year or dates.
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
const format = (date, options) => new Date(date).toLocaleDateString(undefined, { ...options, timeZone: "UTC" });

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

/** @param {Range} range */
export function rangeName({ span, from, to }) {
	if (span === "year" || span === "month")
		return barName(from, span);
	return `${dateName(from)} – ${dateName(to)}`;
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
 * @param {Unit} unit
 */
export function barName(date, unit) {
	if (unit === "day")
		return format(date, { weekday: "short", day: "numeric", month: "short", year: "numeric" });
	return format(date, unit === "month" ? { month: "long", year: "numeric" } : { year: "numeric" });
}

/**
 * @param {string} date
 * @param {Range} range
 */
export function tick(date, range) {
	if (range.span === "week")
		return format(date, { weekday: "short" });
	return { day: `${Number(date.slice(8))}`, month: format(date, { month: "short" }), year: date.slice(0, 4) }[unitOf(range)];
}
