/** An arcade's part of the Operate view. */
import { command, refresh } from "./api.js";
import { asMoney, asPrice } from "./cabinet.js";
import { $, capital, count, find, join, make, offer, onClick, setFigures } from "./dom.js";
import { ask } from "./question.js";

/** @import { Cabinet } from "./types.js" */

/** @type {Cabinet} */
let shown;

/**
 * @param {?{recent: {time: ?string, text: string}[]}} answer
 * @param {string} problem
 */
function drawRecent(answer, problem) {
	const items = answer?.recent.reverse().map(({ time, text }) =>
		make("li", "", make("span", "", capital(text)), make("span", "quiet", time ?? "time not known")));
	$("#recent").replaceChildren(...items?.length ? items : [make("li", "quiet", problem ? `This cannot be read: ${problem}.` : "Nothing yet.")]);
}

/** @param {Cabinet} cabinet */
export function drawMoney(cabinet) {
	const { frame, status: { setup }, readOnly } = shown = cabinet, known = frame.records === "ready";
	const hasTickets = setup.tickets || Boolean(frame.tickets_owed);
	/** @param {unknown} value */
	const figure = value => known && typeof value === "number" ? value.toLocaleString() : "not known";
	setFigures($("#balances"), [
		["Credits", figure(frame.credits), frame.coins_per_game ? `${asPrice(cabinet, frame.coins_per_game)} a game` : "play is free"],
		!readOnly && ["Coins", figure(frame.period_coins), join([known && asMoney(cabinet, frame.period_coins ?? 0), "since Collect"], " ")],
		hasTickets && ["Tickets", figure(frame.tickets_owed), "owed"],
	]);
	$("#corrections").hidden = readOnly;
	$("#set-tickets").hidden = !hasTickets;
	offer("#coin", true, frame.accepts.includes("coin"));
	offer("#collect", true, known);
	if (!readOnly)
		refresh($("#recent"), [cabinet.status.history_tag, frame.records], "recent", drawRecent);
}

onClick("#coin", () => command("coin"));
onClick("#collect", () => ask({
	text: "Collect the cash box?", yes: "Yes, collect", about: ["period", "period_coins"],
	effect: `This closes period ${shown.frame.period} with ${count(shown.frame.period_coins ?? 0, "coin")}, and opens the next.`,
}, "collect"));

for (const [name, label] of [["credits", "credits"], ["tickets", "tickets owed"]]) {
	$(`#set-${name}`).addEventListener("submit", event => {
		const field = find(`#${name}`, HTMLInputElement), number = field.valueAsNumber;
		event.preventDefault();
		field.value = "";
		ask({ text: `Set the ${label} to ${number}?`, effect: "The books record the difference.", yes: "Yes, set", about: ["credits", "tickets_owed"] },
			`${name} ${number}`);
	});
}
