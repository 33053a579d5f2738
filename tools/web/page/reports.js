/** The Reports view. */
import { download, get, reason, save, usesSemicolons } from "./api.js";
import { isArcade } from "./cabinet.js";
import { drawChart } from "./chart.js";
import { $, capital, changed, count, find, make, makeButton, offer, onClick, setChildren, setFigures, setOptions, setText } from "./dom.js";
import { PREFIX, around, barDates, barName, dateName, rangeName, step, tick, unitOf } from "./ranges.js";

/** @import { Range } from "./ranges.js" */
/** @import { Cabinet, Period, Report, Row, Stats, View } from "./types.js" */

const SPANS = ["week", "month", "year", "dates"];
const ALL_GAMES = "all games";
const PERIOD_COLUMNS = ["number", "coins", "from", "to", "free_credits", "paid_games", "refunds"];
const TICKET_COLUMNS = ["tickets_earned", "tickets_paid", "tickets_by_hand", "tickets_owed"];

const from = find("#from", HTMLInputElement), to = find("#to", HTMLInputElement);
const measureMenu = find("#measure", HTMLSelectElement), gameMenu = find("#report-game", HTMLSelectElement);
const spreadMenu = find("#spread-game", HTMLSelectElement);

/** @type {Cabinet} */
let shown;
/** The range that the user chose. Without one, the report follows the present month. @type {?Range} */
let chosen = null;
/** @type {?{range: Range, report: Report, before: Report, stats: Stats, periods: ?Period[]}} */
let data = null;
let fetches = 0;

/** With no date from the cabinet, the browser's is the best guess. */
const today = () => shown.status.today ?? new Date().toISOString().slice(0, 10);
const present = () => chosen ?? around("month", today());

/**
 * @param {Row[]} rows
 * @param {string} game
 */
function total(rows, game) {
	const scores = rows.flatMap(row => Object.entries(row.games))
		.filter(([name]) => game === ALL_GAMES || game === name).map(([, score]) => score);
	/** @param {"plays" | "wins" | "points" | "credits_spent"} field */
	const sum = field => scores.reduce((all, score) => all + score[field], 0);
	return {
		"plays": sum("plays"), "wins": sum("wins"), "takings": sum("credits_spent"),
		"mean score": sum("points") / (sum("plays") || 1), "best score": Math.max(0, ...scores.map(score => score.best)),
	};
}

/** @typedef {keyof ReturnType<typeof total>} Measure */

/** @param {number} number */
const figure = number => number.toLocaleString(undefined, { maximumFractionDigits: 1 });

/**
 * @param {HTMLElement} holder
 * @param {string[][]} rows The first has the columns' names.
 */
function drawTable(holder, [names, ...rows]) {
	setChildren(holder, [names, rows], () => [make("table", "",
		make("thead", "", make("tr", "", ...names.map(name => make("th", "", capital(name))))),
		make("tbody", "", ...rows.map(row => make("tr", "", ...row.map(cell => make("td", "", cell))))))]);
}

/** @param {string[]} messages */
function drawGaps(messages) {
	setChildren($("#gaps"), messages, () => messages.map(text => make("li", "notice warning", text)));
}

/**
 * Returns what makes the figures incomplete.
 * @param {Report} report
 */
function gaps({ damaged, undated, latest }) {
	const plays = total([undated], ALL_GAMES).plays;
	return [
		!shown.status.today && "The cabinet's clock is not set, so new plays get no date. Connect the cabinet to a network, or fit a clock with a battery.",
		plays > 0 && `${count(plays, "play")} happened while the clock was not set. Such plays are in no range of dates.`,
		damaged > 0 && `The history has ${count(damaged, "damaged line")}, so these totals may be too low. Copy the backup from the SD card, and replace the card.`,
		latest && latest > today() && `The history has days after today, up to ${dateName(latest)}, so the clock was or is wrong. Check it under Operate. To see those days, choose Dates.`,
	].filter(text => typeof text === "string");
}

function drawSums() {
	if (!data)
		return;
	const { range, report: { rows }, before } = data, unit = unitOf(range);
	const games = [...new Set([...shown.frame.games, ...rows.flatMap(row => Object.keys(row.games))])];
	/** @type {Measure[]} */
	const measures = ["plays", "wins", "mean score", "best score"];
	if (!shown.readOnly && (isArcade(shown) || total(rows, ALL_GAMES).takings))
		measures.push("takings");
	setOptions(gameMenu, games.length > 1 ? [ALL_GAMES, ...games] : [ALL_GAMES]);
	setOptions(measureMenu, measures);
	const game = gameMenu.value, measure = measures[measureMenu.selectedIndex];
	const now = total(rows, game), then = total(before.rows, game);
	/** @param {Measure} name */
	const label = name => name === "takings" ? "Takings in credits" : capital(name);

	setFigures($("#totals"), measures.map(name => [label(name), figure(now[name]),
		`${range.span === "dates" ? "Range" : capital(range.span)} before: ${figure(then[name])}`]));
	const end = range.from <= today() && today() < range.to && range.span !== "dates" ? today() : range.to;
	drawChart($("#chart"), `${label(measure)} by ${unit}`, barDates(range.from, end, unit).map(date => {
		const value = total(rows.filter(row => row.date.startsWith(date.slice(0, PREFIX[unit]))), game)[measure];
		return { value, tick: tick(date, range), text: `${barName(date, unit)} · ${label(measure)}: ${figure(value)}` };
	}));
	$("#by-game").hidden = games.length < 2;
	drawTable($("#by-game"), [["game", ...measures], ...games.map(name =>
		[capital(name), ...measures.map(each => figure(total(rows, name)[each]))])]);
}

function drawSpread() {
	if (!data)
		return;
	const { games } = data.stats;
	const played = Object.keys(games).filter(name => games[name].scores.length);
	setOptions(spreadMenu, played);
	drawChart($("#spread .chart"), "Games by score", (games[spreadMenu.value]?.scores ?? []).map((value, score) =>
		({ value, tick: `${score}`, text: `Score ${score}: ${count(value, "game")}` })));
	offer("#download-spread", played.length > 0);
}

/** @param {Period[]} periods */
function drawPeriods(periods) {
	const columns = [...PERIOD_COLUMNS, ...periods.some(period => period.tickets_earned) || shown.status.setup.tickets ? TICKET_COLUMNS : []];
	drawTable($("#periods .table"), [columns.map(name => name.replace(/_/g, " ")), ...[...periods].reverse().map((period, age) =>
		columns.map(name => name === "to" && !age ? "still open" : period[name]?.toLocaleString() ?? "not known"))]);
}

/** @param {Range} range */
async function load(range) {
	const number = ++fetches;
	/** @param {Range} each */
	const report = each => get(`report?from=${each.from}&to=${each.to}&by=${unitOf(range)}`);
	let loaded = null, messages;
	try {
		const [now, before, stats, books] = await Promise.all([report(range), report(step(range, -1)), get("stats"),
			isArcade(shown) && !shown.readOnly ? get("periods") : null]);
		loaded = { range, report: now, before, stats, periods: books?.periods ?? null };
		messages = gaps(now);
	} catch (error) {
		messages = [`The report cannot be made: ${reason(error)}.`];
		// The next draw tries again.
		setTimeout(() => number === fetches && changed($("#reports"), null), 2000);
	}
	if (number !== fetches)
		return;
	data = loaded;
	setText($("#range"), rangeName(range));
	drawGaps(messages);
	$("#sums").hidden = $("#spread").hidden = !data;
	$("#periods").hidden = !data?.periods;
	drawSums();
	drawSpread();
	if (data?.periods)
		drawPeriods(data.periods);
}

/** @param {Cabinet} cabinet */
function draw(cabinet) {
	const { frame, status } = shown = cabinet, range = present();
	if (!changed($("#reports"), [range, status.today, status.history_tag, frame.records, frame.faults, frame.games, cabinet.readOnly]))
		return;
	SPANS.forEach((span, index) => $("#spans").children[index].setAttribute("aria-pressed", `${span === range.span}`));
	$("#dates").hidden = range.span !== "dates";
	offer("#later", true, range.to < today());
	load(range);
}

/** @param {Range} range */
function choose(range) {
	chosen = range;
	from.value = range.from;
	to.value = range.to;
	draw(shown);
}

/** @type {View} */
export const reports = { name: "reports", draw };

$("#spans").append(...SPANS.map(span => makeButton(capital(span), () => {
	const range = present(), end = range.to > today() && range.from <= today() ? today() : range.to;
	choose(span === "dates" ? { span, from: range.from, to: end } : around(span, end));
})));
onClick("#earlier", () => choose(step(present(), -1)));
onClick("#later", () => choose(step(present(), 1)));
$("#dates").addEventListener("change", () => {
	// A date that is half typed is not valid, and must be left alone.
	if (!from.validity.valid || !to.validity.valid)
		return;
	const [first, last] = [from.value, to.value].sort();
	chosen = { span: "dates", from: first, to: last };
	draw(shown);
});
for (const menu of [measureMenu, gameMenu])
	menu.addEventListener("change", drawSums);
spreadMenu.addEventListener("change", drawSpread);

onClick("#download-days", () => {
	const range = present();
	download("days.csv", { from: range.from, to: range.to }, `simon-days-${range.from}-to-${range.to}.csv`);
});
onClick("#download-periods", () => download("periods.csv", {}, "simon-periods.csv"));
onClick("#download-spread", () => {
	const rows = Object.entries(data?.stats.games ?? {}).flatMap(([game, { scores }]) => scores.map((games, score) => [game, score, games]));
	const lines = [["game", "score", "games"], ...rows].map(row => `${row.join(usesSemicolons() ? ";" : ",")}\r\n`);
	save(new Blob(lines, { type: "text/csv" }), "simon-scores.csv");
});
