/** The Reports view. */
import { download, get, reason } from "./api.js";
import { asMoney, isArcade } from "./cabinet.js";
import { drawChart } from "./chart.js";
import { $, address, capital, changed, count, find, join, make, makeButton, offer, onClick, setChildren, setFigures, setOptions, setText } from "./dom.js";
import { ALL_GAMES, extent, gameSum, gaps, inWords, measuresFor, scoresOf, undatedCounts } from "./figures.js";
import { PREFIX, around, barDates, barName, dateName, datesName, rangeName, soFar, step, tick, unitOf } from "./ranges.js";

/** @import { Measure } from "./figures.js" */
/** @import { Range } from "./ranges.js" */
/** @import { Cabinet, Periods, Report, Row, View } from "./types.js" */

const SPANS = ["week", "month", "year", "dates", "undated"];
const PERIOD_COLUMNS = ["number", "coins", "from", "to", "free_credits", "paid_games", "refunds"];
const TICKET_COLUMNS = ["tickets_earned", "tickets_paid", "tickets_by_hand", "tickets_owed"];
const ALL_PRESETS = "all presets";
const RETRY_MS = 2000;

const from = find("#from", HTMLInputElement), to = find("#to", HTMLInputElement);
const measureMenu = find("#measure", HTMLSelectElement), gameMenu = find("#report-game", HTMLSelectElement);
const spreadMenu = find("#spread-game", HTMLSelectElement), presetMenu = find("#report-preset", HTMLSelectElement);

/** @type {Cabinet} */
let shown;
/** The range that the user chose. Without one, the report follows the present month. @type {?Range} */
let chosen = rangeInAddress();
/** Why the dates that were typed are no range, or "". */
let badDates = "";
/**
 * `covered` is the part of the range that has happened, and `earlier` is the range of `before`.
 * @type {?{range: Range, preset: string, covered: Range, earlier: Range, report: Report, before: Report, books: ?Periods}}
 */
let data = null;
let fetches = 0, failure = "";

/** With no date from the cabinet, the browser's is the best guess. */
const today = () => shown.status.today ?? new Date().toISOString().slice(0, 10);
const chosenPreset = () => address.get(presetMenu.id) ?? ALL_PRESETS;
const present = () => chosen ?? around("month", today());

function rangeInAddress() {
	const [, span, from, to] = /^(\w+)_(20\d\d-\d\d-\d\d)_(20\d\d-\d\d-\d\d)$/.exec(address.get("range") ?? "") ?? [];
	return SPANS.includes(span) && Date.parse(from) <= Date.parse(to) ? { span, from, to } : null;
}

/**
 * @param {Range} range
 * @returns {Record<string, string>}
 */
const queryOf = ({ span, from, to }) => ({
	...span === "undated" ? { undated: "1" } : { from, to },
	...chosenPreset() === ALL_PRESETS ? {} : { preset: chosenPreset() },
});

/**
 * @param {HTMLElement} holder
 * @param {string[][]} rows The first has the columns' names.
 */
function drawTable(holder, [names, ...rows]) {
	setChildren(holder, [names, rows], () => [make("table", "",
		make("thead", "", make("tr", "", ...names.map(name => make("th", "", capital(name))))),
		make("tbody", "", ...rows.map(row => make("tr", "", ...row.map(cell => make("td", "", cell))))))]);
}

/**
 * Fills a menu, and chooses what the address has for it.
 * @param {HTMLSelectElement} menu
 * @param {string[]} values
 */
function offerChoices(menu, values) {
	const wanted = address.get(menu.id) ?? "";
	setOptions(menu, values);
	menu.value = values.includes(wanted) ? wanted : values[0];
	return menu.value;
}

/**
 * Returns the line under a total, which compares it with the range before.
 * @param {Measure} measure
 * @param {string} game
 */
function comparison(measure, game) {
	if (!data || data.range.span === "undated")
		return "";
	const { range: { span }, earlier, before: { earliest, rows } } = data, label = `${span === "dates" ? "Range" : capital(span)} before`;
	if (!earliest || earliest > earlier.to)
		return `${label}: no history`;
	return `${label}: ${inWords(measure, rows, game, shown)}${earliest > earlier.from ? `, only from ${dateName(earliest)}` : ""}`;
}

/**
 * @param {Row[]} rows
 * @param {Measure} measure
 * @param {string} game
 */
function drawBars(rows, measure, game) {
	if (!data)
		return;
	const { range, covered, report: { earliest, latest } } = data, unit = unitOf(range);
	const end = latest && latest > covered.to ? range.to : covered.to;
	drawChart($("#chart"), `${measure.name} by ${unit}`, barDates(range.from, end, unit).map(date => {
		const prefix = date.slice(0, PREFIX[unit]), own = rows.filter(row => row.date.startsWith(prefix));
		const first = earliest?.startsWith(prefix) && earliest > date ? earliest : date;
		const words = earliest && date.slice(0, PREFIX[unit]) >= earliest.slice(0, PREFIX[unit]) ? inWords(measure, own, game, shown) : "no history";
		return { value: measure.value(own, game) || 0, tick: tick(date, range), text: `${barName(first, unit, end)} · ${measure.name}: ${words}` };
	}));
}

/** @param {Row[]} rows */
function drawSums(rows) {
	if (!data)
		return;
	const { range, covered, earlier, report } = data, isDated = range.span !== "undated";
	const games = [...new Set([...shown.frame.games, ...rows.flatMap(row => Object.keys(row.games))])];
	const game = offerChoices(gameMenu, games.length > 1 ? [ALL_GAMES, ...games] : [ALL_GAMES]);
	const presets = new Set([ALL_PRESETS, "normal", ...shown.frame.presets, ...report.presets, data.preset]);
	const preset = offerChoices(presetMenu, presets.size > 2 || data.preset !== ALL_PRESETS ? [...presets] : [ALL_PRESETS]);
	const measures = measuresFor(shown, rows, game !== ALL_GAMES || preset !== ALL_PRESETS), columns = measuresFor(shown, rows, true);
	const timed = gameSum("timed_plays")(rows, game);
	offerChoices(measureMenu, measures.map(each => each.name));
	setText($("#covers"), join([
		isDated && `${datesName(covered)}${covered.from <= today() && covered.to === today() ? ", so far" : ""}. The range before is ${datesName(earlier)}.`,
		game !== ALL_GAMES && `Only ${game}.`,
		preset !== ALL_PRESETS && `Only the games under ${preset === "normal" ? "no preset" : `the preset ${preset}`}.`,
		timed > 0 && timed < gameSum("plays")(rows, game) && `The mean time is that of ${count(timed, "play")}, since an earlier version timed none.`,
		extent(report),
		measures.some(each => each.name === "Cash") && asMoney(shown, 1) && `Cash is at ${asMoney(shown, 1)} for each coin pulse.`,
	], " "));
	setFigures($("#totals"), measures.map(measure => [measure.name, inWords(measure, rows, game, shown), comparison(measure, game)]));
	$("#chart").hidden = measureMenu.hidden = !isDated;
	drawBars(rows, measures[measureMenu.selectedIndex], game);
	$("#by-game").hidden = games.length < 2;
	drawTable($("#by-game"), [["game", ...columns.map(each => each.name)], ...games.map(name =>
		[capital(name), ...columns.map(measure => inWords(measure, rows, name, shown))])]);
	drawSpread(rows, game === ALL_GAMES ? games : [game]);
}

/**
 * @param {Row[]} rows
 * @param {string[]} games
 */
function drawSpread(rows, games) {
	const played = games.filter(name => gameSum("plays")(rows, name)), game = offerChoices(spreadMenu, played);
	const lists = scoresOf(rows, game).map(score => score.scores), unknown = gameSum("plays")(rows, game) - gameSum("timed_plays")(rows, game);
	const spread = Array.from({ length: Math.max(0, ...lists.map(list => list.length)) },
		(_, score) => lists.reduce((sum, list) => sum + (list[score] ?? 0), 0));
	drawChart($("#spread .chart"), `Games of ${game} by score`, spread.map((value, score) =>
		({ value, tick: `${score}`, text: `Score ${score} · ${count(value, "game")}` })));
	setText($("#spread-note"), join([`The games${game ? ` of ${game}` : ""} in this range that were played to their end.`,
		data?.preset === ALL_PRESETS && data.report.presets.length > 1 && "They are of several presets; to see one alone, choose it above.",
		unknown > 0 && `The scores and times of ${count(unknown, "play")} are not known, since an earlier version did not keep them.`], " "));
	offer("#download-spread", spread.length > 0);
}

/** @param {Periods} books */
function drawPeriods({ periods, earlier }) {
	const columns = [...PERIOD_COLUMNS, ...periods.some(period => period.tickets_earned) || shown.status.setup.tickets ? TICKET_COLUMNS : []];
	if (asMoney(shown, 1))
		columns.splice(2, 0, "cash");
	drawTable($("#periods .table"), [columns.map(name => name.replace(/_/g, " ")), ...[...periods].reverse().map((period, age) =>
		columns.map(name => name === "cash" ? asMoney(shown, Number(period.coins))
			: name === "to" && !age ? "still open" : period[name]?.toLocaleString() ?? "not known"))]);
	setText($("#periods-note"), join(["Collect, under Operate, closes one period and opens the next.",
		earlier.coins > 0 && `The books also hold ${count(earlier.coins, "coin")} from before these periods.`], " "));
}

/** Figures are shown only under the title of their own range. */
function drawReport() {
	const range = present(), isDated = range.span !== "undated";
	const report = data && !badDates && data.preset === chosenPreset() && JSON.stringify(data.range) === JSON.stringify(range) ? data.report : null;
	const messages = [badDates, failure, ...report && isDated ? gaps(report, shown, today()) : []].filter(Boolean);
	SPANS.forEach((span, index) => $("#spans").children[index].setAttribute("aria-pressed", `${span === range.span}`));
	$("#spans > :last-child").hidden = isDated && !(data && undatedCounts(data.report.undated));
	$("#dates").hidden = range.span !== "dates";
	offer("#earlier", isDated);
	offer("#later", isDated, range.to < today());
	setText($("#range"), badDates ? "Choose the dates" : rangeName(range));
	setChildren($("#gaps"), messages, () => messages.map(text => make("li", "notice warning", text)));
	$("#making").hidden = Boolean(report || badDates || failure);
	$("#sums").hidden = $("#spread").hidden = !report;
	$("#periods").hidden = !data?.books;
	if (report)
		drawSums(isDated ? report.rows : [report.undated]);
	if (data?.books)
		drawPeriods(data.books);
}

/** @param {Range} range */
async function load(range) {
	const number = ++fetches, preset = chosenPreset(), [covered, earlier] = soFar(range, today());
	/** @param {Range} each */
	const ask = each => get(`report?${new URLSearchParams({ ...queryOf(each), by: unitOf(range) })}`);
	let loaded = null, problem = "";
	try {
		const [report, before, books] = await Promise.all([ask(range), ask(earlier), isArcade(shown) && !shown.readOnly ? get("periods") : null]);
		loaded = { range, preset, covered, earlier, report, before, books };
	} catch (error) {
		problem = `The report cannot be made: ${reason(error)}.`;
		// The next draw tries again.
		setTimeout(() => number === fetches && changed($("#reports"), null), RETRY_MS);
	}
	if (number !== fetches)
		return;
	[data, failure] = [loaded, problem];
	drawReport();
}

/** @param {Cabinet} cabinet */
function draw(cabinet) {
	const { frame, status } = shown = cabinet, range = present();
	if (!changed($("#reports"), [range, chosenPreset(), badDates, status.today, status.has_zone, status.history_tag, status.setup, frame.records, frame.faults, cabinet.readOnly]))
		return;
	drawReport();
	load(range);
}

/** @param {Range} range */
function choose(range) {
	[chosen, badDates] = [range, ""];
	address.set({ range: `${range.span}_${range.from}_${range.to}` });
	draw(shown);
}

/** @param {Range} range */
function showDates(range) {
	from.value = range.from;
	to.value = range.to;
	return range;
}

/** @type {View} */
export const reports = { name: "reports", draw };

if (chosen)
	showDates(chosen);
$("#spans").append(...SPANS.map(span => makeButton(capital(span), () => {
	const [{ from, to }] = soFar(present(), today());
	choose(showDates(["dates", "undated"].includes(span) ? { span, from, to } : around(span, to)));
})));
onClick("#earlier", () => choose(showDates(step(present(), -1))));
onClick("#later", () => choose(showDates(step(present(), 1))));
$("#dates").addEventListener("input", () => {
	badDates = !from.validity.valid || !to.validity.valid ? "Enter both dates, between the years 2000 and 2099."
		: from.value > to.value ? "The first date is after the last one. Change one of them." : "";
	if (badDates)
		draw(shown);
	else
		choose({ span: "dates", from: from.value, to: to.value });
});
for (const menu of [measureMenu, gameMenu, spreadMenu, presetMenu]) {
	menu.addEventListener("change", () => {
		address.set({ [menu.id]: menu.value });
		drawReport();
		draw(shown);
	});
}

/** @param {string} path */
const downloadRange = path => download(path, { ...queryOf(present()), ...gameMenu.value === ALL_GAMES ? {} : { game: gameMenu.value } });

onClick("#download-days", () => downloadRange("days.csv"));
onClick("#download-spread", () => downloadRange("scores.csv"));
onClick("#download-periods", () => download("periods.csv", {}));
onClick("#print", () => print());
