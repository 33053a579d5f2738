/** An arcade's part of the Operate view. */
import { command, get, reason } from "./api.js";
import { asMoney } from "./cabinet.js";
import { $, capital, changed, count, find, join, make, offer, onClick, setFigures } from "./dom.js";
import { ask, withdraw } from "./question.js";

/** @import { Cabinet, Period } from "./types.js" */

/** The period that is open, once it has been fetched. @type {?Period} */
let period = null;
/** @type {Cabinet} */
let shown;
let fetches = 0;

/**
 * Returns a value that changes whenever the books do.
 * @param {Cabinet} cabinet
 */
const books = ({ frame, status }) => [status.history_tag, frame.records, frame.credits, frame.tickets_owed];

async function fetchBooks() {
	const number = ++fetches;
	/** @type {HTMLElement[]} */
	let items, open = null;
	try {
		/** @type {[{periods: Period[]}, {recent: {time: ?string, text: string}[]}]} */
		const [{ periods }, { recent }] = await Promise.all([get("periods"), get("recent")]);
		open = periods[periods.length - 1];
		items = recent.reverse().map(({ time, text }) =>
			make("li", "", make("span", "", capital(text)), make("span", "quiet", time ?? "time not known")));
	} catch (error) {
		items = [make("li", "", `This cannot be read: ${reason(error)}.`)];
	}
	if (number !== fetches)
		return;
	period = open;
	$("#recent").replaceChildren(...items.length ? items : [make("li", "quiet", "Nothing yet.")]);
	drawMoney(shown);
}

/** @param {Cabinet} cabinet */
export function drawMoney(cabinet) {
	const { frame, status: { setup }, readOnly } = shown = cabinet, known = frame.records === "ready";
	const hasTickets = setup.tickets || Boolean(frame.tickets_owed);
	/** @param {unknown} value */
	const figure = value => known && typeof value === "number" ? value.toLocaleString() : "not known";
	setFigures($("#balances"), [
		["Credits", figure(frame.credits), `${join([count(frame.coins_per_game, "credit"), asMoney(cabinet, frame.coins_per_game)], ", or ")} a game`],
		!readOnly && ["Coins", figure(period?.coins), join([period && asMoney(cabinet, Number(period.coins)), "since Collect"], " ")],
		hasTickets && ["Tickets", figure(frame.tickets_owed), "owed"],
	]);
	if (changed($("#corrections"), [frame.credits, frame.tickets_owed, period?.number]))
		withdraw("money");
	$("#corrections").hidden = readOnly;
	$("#set-tickets").hidden = !hasTickets;
	offer("#coin", true, frame.accepts.includes("coin"));
	offer("#collect", true, known && period !== null);
	if (!readOnly && changed($("#money"), books(cabinet)))
		fetchBooks();
}

onClick("#coin", event => command("coin", event));
onClick("#collect", () => ask({
	text: "Collect the cash box?", yes: "Yes, collect", about: "money",
	effect: `This closes period ${period?.number} with ${count(Number(period?.coins), "coin")}, and opens the next.`,
}, "collect"));

for (const [name, label] of [["credits", "credits"], ["tickets", "tickets owed"]]) {
	$(`#set-${name}`).addEventListener("submit", event => {
		const field = find(`#${name}`, HTMLInputElement), number = field.valueAsNumber;
		event.preventDefault();
		field.value = "";
		ask({ text: `Set the ${label} to ${number}?`, effect: "The books record the difference.", yes: "Yes, set", about: "money" },
			`${name} ${number}`);
	});
}
