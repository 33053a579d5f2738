/** The screen for the public. It only draws what /api/show says, and has no controls. */
import { timeout } from "./api.js";
import { $, capital, make, setChildren, setText } from "./dom.js";
import { SILENCE_MS, messages } from "./stream.js";
import { fetchLanguage } from "./words.js";

/** @import { Result, Show, Top } from "./types.js" */
/** @import { Language, Values } from "./words.js" */
/** @typedef {"today" | "month" | "ever"} Kind */
/** @typedef {(false | Element)[]} Parts */

const RETRY_MS = 2000;
/** A shorter loss of the connection, as when the settings are saved, is not shown. */
const PATIENCE_MS = 3000;
const LIST_MS = 8000;
const MOST_DOTS = 20, MOST_HEARTS = 6;
/** @type {Kind[]} */
const KINDS = ["today", "month", "ever"];

/** @type {Language[]} */
let languages = [];
/** @type {?Show} */
let shown = null;
let version = "", lostTimer = 0;

/**
 * Returns an element that has the sentence in each language.
 * @param {"h2" | "p" | "th"} tag
 * @param {string} className
 * @param {string} id
 * @param {Values | ((code: string) => Values)} [values]
 */
function tell(tag, className, id, values) {
	const texts = languages.map(each => each.say(id, typeof values === "function" ? values(each.code) : values));
	const lines = [...new Set(texts)].map((text, index) => Object.assign(make("span", index ? "second" : "", text), { lang: languages[index].code }));
	return Object.assign(make(tag, className, ...lines), { lang: languages[0].code });
}

/**
 * @param {string} color
 * @param {number} place
 */
function makeLamp(color, place) {
	const lamp = make("i", "lamp");
	lamp.style.setProperty("--color", color);
	lamp.style.setProperty("--place", `${place}`);
	return lamp;
}

/** @param {Show} show */
function tellPrice({ coins_per_game: count, coin_value: value, normal_price: normal }) {
	if (!count)
		return normal > 0 && tell("p", "praise", "free_play");
	if (!value)
		return tell("p", "praise", "price_in_credits", { count });
	const digits = { minimumFractionDigits: value.decimals };
	return tell("p", "praise", "price", code => ({ price: `${(count * value.units / 10 ** value.decimals).toLocaleString(code, digits)} ${value.currency}` }));
}

/** @param {Show} show */
function makeChoices({ pad_presets: presets, colors }) {
	return make("div", "row", ...[...new Set(presets)].map(name => make("p", "",
		...colors.filter((_, pad) => presets[pad] === name).map(makeLamp), name === "normal" ? languages[0].say(name) : capital(name))));
}

/**
 * @param {Show} show
 * @returns {Parts}
 */
function invite(show) {
	const needsCoin = show.obstacles.includes("no credit"), chooses = show.pad_presets.length > 0 && !needsCoin;
	return [
		tell("h2", "", "invite"),
		tell("p", "", `about_${show.game}`),
		tell("p", "action", needsCoin ? "insert_coin" : chooses ? "choose_a_pad" : show.pad_starts ? "press_any_pad" : "press_start"),
		chooses && makeChoices(show),
		tellPrice(show),
		show.coins_per_game > 0 && Boolean(show.credits) && make("p", "", `${languages[0].say("credits")} ${show.credits}`),
	];
}

/**
 * @param {Show} show
 * @returns {Parts}
 */
function follow({ prompt_id: prompt, round, rounds, progress, length, lives }) {
	const hearts = lives !== null && lives <= MOST_HEARTS && make("div", "hearts", "♥".repeat(lives));
	if (hearts)
		Object.entries({ "role": "img", "aria-label": languages[0].say("lives", { count: lives }) }).forEach(pair => hearts.setAttribute(...pair));
	return [
		tell("h2", "", prompt),
		round > 0 && tell("p", "large", "round", { round, rounds }),
		length > MOST_DOTS ? tell("p", "", "answered", { progress, length })
			: make("div", "row steps", ...Array.from({ length }, (_, step) => make("i", step < progress ? "done" : ""))),
		hearts || (lives !== null && tell("p", "large", "lives", { count: lives })),
	];
}

/**
 * Returns the list in which the game has its finest place: the longest time in whose top ten it is, unless it is the best of the day.
 * @param {Result} result
 */
const listOf = ({ best, place }) => best === "today" ? "today" : [...KINDS].reverse().find(kind => place[kind]);

/**
 * @param {Result} result
 * @returns {Parts}
 */
function conclude(result) {
	const { outcome, winners, score, best, beat, tickets } = result, kind = listOf(result);
	if (outcome === "solved")
		return [tell("h2", "", "solved")];
	return [
		outcome === "won" && winners?.length === 1
			? tell("h2", "", "wins", code => ({ pad: languages.find(each => each.code === code)?.say("pad", { count: winners[0] }) ?? "" }))
			: tell("h2", "", outcome === "interrupted" ? outcome : result.prompt_id),
		make("p", "number", `${score}`),
		best !== "none" ? tell("p", "praise", `best_${best}`) : kind !== undefined && tell("p", "praise", `place_${kind}`, { count: result.place[kind] ?? 0 }),
		beat !== null && beat > 0 && tell("p", "", "better_than", { count: beat }),
		tickets > 0 && tell("p", "", "tickets", { count: tickets }),
	];
}

/**
 * @param {Show} show
 * @returns {Parts}
 */
function excuse({ obstacles, opens_at: opens }) {
	if (obstacles.includes("latched") && obstacles.length === 1)
		return [tell("h2", "", "solved")];
	if (!obstacles.includes("asleep"))
		return [tell("h2", "", obstacles.includes("loading") ? "starting" : obstacles.includes("out of order") ? "out_of_order" : "not_available")];
	/** @type {Intl.DateTimeFormatOptions} */
	const form = { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZone: "UTC" };
	return [tell("h2", "", "closed"),
		opens !== null && tell("p", "large", "opens", code => ({ time: new Date(`${opens.replace(" ", "T")}Z`).toLocaleString(code, form) }))];
}

/**
 * @param {Top} board
 * @param {Kind} kind
 * @param {number} mine The place to mark, counted from 1.
 * @returns {Parts}
 */
function makeList(board, kind, mine) {
	const rows = board[kind].map(({ score, mistakes, seconds }, index) => make("tr", index + 1 === mine ? "mine" : "",
		...[index + 1, score, mistakes ?? "–", seconds === null ? "–" : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`]
			.map(cell => make("td", "", `${cell}`))));
	const head = make("tr", "", make("th", "", "#"), ...["score", "mistakes", "time"].map(id => tell("th", "", id)));
	const isOnly = shown?.boards?.length === 1, game = board.game === shown?.game ? "" : languages[0].say(`game_${board.game}`);
	const name = board.preset === "normal" ? game || (isOnly ? "" : languages[0].say("normal")) : capital(board.preset);
	return [tell("h2", "", `top_${kind}`), name !== "" && make("p", "preset", name),
		rows.length ? make("table", "", make("thead", "", head), make("tbody", "", ...rows)) : tell("p", "", "be_the_first")];
}

/**
 * @param {number[]} spread
 * @param {number} mine
 * @returns {Parts}
 */
function makeChart(spread, mine) {
	const count = Math.max(spread.length, mine + 1), most = Math.max(1, ...spread);
	return [tell("h2", "", "standing"), make("div", count > 14 ? "bars many" : "bars", ...Array.from({ length: count }, (_, score) => {
		const bar = make("i", "");
		bar.style.height = `${85 * (spread[score] ?? 0) / most}%`;
		return make("div", score === mine ? "mine" : "", bar, count > 30 && score !== mine ? "\u00a0" : `${score}`);
	}))];
}

/**
 * Shows the player's own list after a game. Otherwise the lists take turns, and each is shown only once.
 * @param {Show} show
 * @param {number} turn
 * @returns {Parts}
 */
function makeSide({ boards = [], spread, result }, turn) {
	if (result && spread && result.outcome !== "interrupted")
		return makeChart(spread, result.score);
	const own = boards.find(board => board.game === result?.game && board.preset === result.scoreboard), kind = result && listOf(result);
	if (result && own && kind && own[kind][(result.place[kind] ?? 0) - 1]?.score === result.score)
		return makeList(own, kind, result.place[kind] ?? 0);
	const lists = (own ? [own] : boards).flatMap(board => KINDS.filter((each, index) => board[each].length &&
		JSON.stringify(board[each]) !== JSON.stringify(board[KINDS[index + 1]])).map(each => ({ board, each })));
	const { board, each } = lists[turn % lists.length] ?? { board: own ?? boards[0], each: "ever" };
	return board ? makeList(board, each, 0) : [];
}

/**
 * @param {Show} show
 * @returns {[mood: string, stage: Parts]}
 */
function chooseStage(show) {
	const { phase, result } = show, blocking = show.obstacles.filter(name => name !== "no credit");
	if (!["idle", "won", "lost"].includes(phase))
		return [phase === "mistake" ? "wrong" : phase === "playback" ? "watch" : "turn", follow(show)];
	if (result && blocking.every(name => name === "latched"))
		return [["won", "solved"].includes(result.outcome) || result.best !== "none" ? "won" : "ended", conclude(result)];
	return blocking.length ? ["off", excuse(show)] : ["idle", invite(show)];
}

/**
 * @param {string} selector
 * @param {Parts} parts
 */
function fill(selector, parts) {
	const elements = parts.filter(part => part !== false);
	setChildren($(selector), elements.map(element => element.outerHTML), () => elements);
}

/**
 * Makes the text smaller until it fits, since a sentence may have any length.
 * @param {HTMLElement} section
 */
function fit(section) {
	for (let percent = 100; percent >= 40; percent -= 5) {
		section.style.fontSize = `${percent}%`;
		if (section.scrollHeight <= section.clientHeight && section.scrollWidth <= section.clientWidth)
			return;
	}
}

function draw() {
	if (!languages.length)
		return;
	const [mood, stage] = shown ? chooseStage(shown) : ["off", [tell("h2", "", "not_connected")]];
	const isPlaying = ["watch", "turn", "wrong"].includes(mood);
	document.body.dataset.mood = mood;
	document.body.classList.toggle("playing", isPlaying);
	fill("#stage", stage);
	fill("#side", shown && !isPlaying && mood !== "off" ? makeSide(shown, Math.floor(performance.now() / LIST_MS)) : []);
	[$("#side"), $("#stage")].forEach(fit);
	if (!shown)
		return;
	setText($("h1"), document.title = shown.name);
	fill("#lamps", shown.colors.map(makeLamp));
}

/**
 * @param {Show} show
 * @param {boolean} isFirst The languages are read again with each new connection.
 */
async function take(show, isFirst) {
	if (version && version !== show.version)
		location.reload();
	version = show.version;
	if (isFirst || `${show.languages}` !== `${shown?.languages}`) {
		languages = await Promise.all(show.languages.map(code => fetchLanguage([code], timeout(SILENCE_MS))));
		document.documentElement.lang = languages[0].code;
	}
	clearTimeout(lostTimer);
	lostTimer = 0;
	shown = show;
	draw();
}

/** Follows the stream until it ends. If the cabinet has no room for one more, asks it once instead. */
async function connect() {
	const abort = new AbortController();
	let watchdog = 0, isFirst = true;
	const onData = () => {
		clearTimeout(watchdog);
		watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
	};
	onData();
	try {
		const response = await fetch("api/show/events", { signal: abort.signal, cache: "no-store" });
		for await (const show of response.ok && response.body ? messages(response.body, onData) : []) {
			await take(show, isFirst);
			isFirst = false;
		}
		const show = await (await fetch("api/show", { signal: abort.signal, cache: "no-store" })).json();
		if (show.ok)
			await take(show, false);
	} finally {
		clearTimeout(watchdog);
		abort.abort();
	}
}

function reconnect() {
	connect().catch(() => {}).then(() => {
		lostTimer ||= setTimeout(() => {
			shown = null;
			draw();
		}, RETRY_MS + PATIENCE_MS);
		setTimeout(reconnect, RETRY_MS);
	});
}

reconnect();
setInterval(draw, LIST_MS);
addEventListener("resize", draw);
document.addEventListener("contextmenu", event => event.preventDefault());
