/** Works out a report's figures from its rows, and puts them into words. */
import { asMoney, isArcade, isRoom } from "./cabinet.js";
import { count } from "./dom.js";
import { dateName } from "./ranges.js";

/** @import { Cabinet, Report, Row, Score } from "./types.js" */

export const ALL_GAMES = "all games";

/**
 * @typedef {object} Measure
 * @property {string} name
 * @property {(rows: Row[], game: string) => number} value
 * @property {(value: number, cabinet: Cabinet) => string} [format]
 * @property {string} [needs] The figure that an earlier version did not keep.
 * @property {boolean} [isMean]
 * @property {boolean} [ofCabinet] It is not counted for each game.
 * @property {(cabinet: Cabinet, rows: Row[]) => boolean} [suits]
 */

/**
 * @param {Row[]} rows
 * @param {string} game
 */
export const scoresOf = (rows, game) => rows.flatMap(row => Object.entries(row.games))
	.filter(([name]) => game === ALL_GAMES || game === name).map(([, score]) => score);

/** @param {Exclude<keyof Score, "scores">} field */
export const gameSum = field => (/** @type {Row[]} */ rows, /** @type {string} */ game) =>
	scoresOf(rows, game).reduce((sum, score) => sum + score[field], 0);

/** @param {"coins" | "free_credits" | "hints" | "solves"} field */
const daySum = field => (/** @type {Row[]} */ rows) => rows.reduce((sum, row) => sum + (row[field] ?? 0), 0);

/** @param {number} number */
const figure = number => number.toLocaleString(undefined, { maximumFractionDigits: 1 });

/** @param {number} seconds */
function duration(seconds) {
	const whole = Math.round(seconds);
	return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

/** @type {Measure["suits"]} */
const takesMoney = (cabinet, rows) => !cabinet.readOnly && (isArcade(cabinet) || daySum("coins")(rows) > 0);
/** @type {Measure["suits"]} */
const givesHelp = (cabinet, rows) => isRoom(cabinet) || daySum("hints")(rows) + daySum("solves")(rows) > 0;

/** @type {Measure[]} */
const MEASURES = [
	{ name: "Plays", value: gameSum("plays") },
	{ name: "Wins", value: gameSum("wins") },
	{ name: "Mean score", isMean: true, value: (rows, game) => gameSum("points")(rows, game) / gameSum("plays")(rows, game) },
	{ name: "Best score", value: (rows, game) => Math.max(0, ...scoresOf(rows, game).map(score => score.best)) },
	{ name: "Mean time", isMean: true, needs: "play_ms", format: duration,
		value: (rows, game) => gameSum("play_ms")(rows, game) / gameSum("timed_plays")(rows, game) / 1000 },
	{ name: "Cash", ofCabinet: true, suits: takesMoney, value: daySum("coins"),
		format: (coins, cabinet) => asMoney(cabinet, coins) || count(coins, "coin") },
	{ name: "Free credits", ofCabinet: true, suits: takesMoney, needs: "free_credits", value: daySum("free_credits") },
	{ name: "Credits spent", suits: takesMoney, needs: "credits_spent", value: gameSum("credits_spent") },
	{ name: "Hints", ofCabinet: true, suits: givesHelp, needs: "hints", value: daySum("hints") },
	{ name: "Solves", ofCabinet: true, suits: givesHelp, needs: "solves", value: daySum("solves") },
];

/**
 * @param {Cabinet} cabinet
 * @param {Row[]} rows
 * @param {boolean} byGame
 */
export const measuresFor = (cabinet, rows, byGame) =>
	MEASURES.filter(({ suits, ofCabinet }) => (suits?.(cabinet, rows) ?? true) && !(byGame && ofCabinet));

/**
 * @param {Measure} measure
 * @param {Row[]} rows
 * @param {string} game
 * @param {Cabinet} cabinet
 */
export function inWords({ value, format = figure, needs = "", isMean }, rows, game, cabinet) {
	const number = value(rows, game), isPartial = rows.some(row => row.unknown.includes(needs));
	if (Number.isNaN(number))
		return gameSum("plays")(rows, game) ? "not known" : "–";
	if (isPartial && !isMean)
		return number ? `at least ${format(number, cabinet)}` : "not known";
	return format(number, cabinet);
}

/** @param {{plays: number, coins?: number}} counts */
const playsAndCoins = ({ plays, coins }) => [plays && count(plays, "play"), coins && count(coins, "coin")].filter(Boolean).join(" and ");

/** @param {Row} row */
export const undatedCounts = row => playsAndCoins({ plays: gameSum("plays")([row], ALL_GAMES), coins: row.coins });

/**
 * Returns what may make the figures of a range of dates wrong.
 * @param {Report} report
 * @param {Cabinet} cabinet
 * @param {string} today
 */
export function gaps({ damaged, undated_in_range: undated, latest }, { status }, today) {
	return [
		!status.today && "The cabinet's clock is not set, so new plays get no date. Set it under Settings, connect the cabinet to a network, or fit a clock with a battery.",
		!status.has_zone && "The cabinet has no time zone, so each day begins at midnight UTC, and an evening may count for the next day. Choose the zone under Settings.",
		undatedCounts(undated) && `These figures leave out ${undatedCounts(undated)} from a time when the clock was not set, which may belong here. To see those, choose Undated.`,
		damaged > 0 && `At an upgrade the history had ${count(damaged, "damaged line")}, so totals from before then may be too low. Restoring an older backup may bring those days back.`,
		latest && latest > today && `The history has days after today, up to ${dateName(latest)}, so the clock was or is wrong. Check it under Operate. To see those days, choose Dates.`,
	].filter(text => text && typeof text === "string").map(String);
}

/**
 * Says where the history begins, and what the books have beyond it.
 * @param {Report} report
 */
export function extent({ earliest, missing }) {
	return [
		earliest && `The history begins on ${dateName(earliest)}.`,
		playsAndCoins(missing) && `The books also hold ${playsAndCoins(missing)} from days that the history lacks.`,
	].filter(Boolean).join(" ");
}
