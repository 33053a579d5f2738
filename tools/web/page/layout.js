/** Decides which fields Settings shows: a short first page, a page for the wiring, and the rest by search. */
import { $, find, make, setText } from "./dom.js";
import { DIFFICULTY, edits, effective, idOf, layoutOf, makeField } from "./fields.js";
import { titleOf } from "./labels.js";

/** @import { Field, Form } from "./types.js" */

const MOST_FIRST = 15;
const WIRING = ["cabinet pads", "outputs win_hold", "display driver", "display digits", "pixels device", "audio device", "buzzer type", "hours clock_module"];
/** These belong to other kinds of digits than the usual one. */
const RARE_PINS = ["display load", "display digit1", "display digit2"];
const search = find("#search", HTMLInputElement);

let page = "general";
/** @type {{field: Field, element: HTMLElement, page: string}[]} */
let placed = [];

/**
 * Returns the cards of the first page, with only what this cabinet has.
 * @param {Form} form
 * @returns {[string, string[]][]}
 */
function firstPage(form) {
	const named = new Map(form.fields.map(field => [idOf(field), field]));
	/** @param {string} id */
	const has = id => !["none", "0", "random", "growing"].includes(named.get(id)?.value || named.get(id)?.default || "none");
	const sound = has("audio device") || has("buzzer pin") ? ["audio volume", "audio voice"] : [];
	const money = [...has("controls coin") || has("cabinet coins_per_game") ? ["cabinet coins_per_game"] : [],
		...has("tickets motor") ? ["tickets per_round", "tickets per_win"] : []];
	const hours = ["hours open", "hours closed_on", "hours timezone"], cabinet = ["cabinet name", "cabinet games", ...sound];
	const { games } = layoutOf(form);
	let room = MOST_FIRST - cabinet.length - money.length - hours.length;
	return [["Cabinet", cabinet], ...games.map((game, index) => {
		const ids = DIFFICULTY.map(key => `${game} ${key}`).filter(id => named.has(id) && (!/ (sequence|lengths)$/.test(id) || has(id)))
			.slice(0, Math.ceil(room / (games.length - index)));
		room -= ids.length;
		return /** @type {[string, string[]]} */ ([`Difficulty of ${game}`, ids]);
	}), [has("tickets motor") ? "Price and tickets" : "Price", money], ["Hours", hours]];
}

/** Shows the fields of the page, or those that the search finds. One with an edit or a problem always shows. */
export function filterFields() {
	const words = search.value.toLowerCase().split(/[\s[\]]+/).filter(Boolean), shown = words.length ? "" : page;
	for (const { field, element, page: own } of placed) {
		const text = words.length ? `${idOf(field)} ${titleOf(field.section)} ${element.querySelector("label, legend")?.textContent} ${element.querySelector("small")?.textContent}`.toLowerCase() : "";
		element.classList.toggle("wanted", element.classList.contains("wanted") || (own !== "general" && edits.has(idOf(field))));
		element.hidden = words.length ? !words.every(word => text.includes(word)) : own !== page && !element.classList.contains("wanted");
	}
	for (const card of $("#fields").children)
		card.toggleAttribute("hidden", !card.querySelector(".field:not([hidden])"));
	setText($("#not-found"), placed.some(each => !each.element.hidden) ? "" : "No setting has those words. Try fewer.");
	$("#settings").dataset.page = shown;
	for (const button of $("#pages").querySelectorAll("button"))
		button.setAttribute("aria-pressed", `${button.value === shown}`);
}

/** @param {Form} form */
export function drawFields(form) {
	const { pads } = layoutOf(form);
	const left = new Map(form.fields.filter(field => !(Number(field.section.match(/^pad (\d+)/)?.[1]) > pads)).map(field => [idOf(field), field]));
	const hasRarePins = !["tm1637", "none"].includes(effective(/** @type {Field} */ (left.get("display driver"))));
	/** @param {Field} field */
	const pageOf = field => (field.pins && (hasRarePins || !RARE_PINS.includes(idOf(field)))) || WIRING.includes(idOf(field)) ? "wiring" : "search";
	/** @type {(title: string, ids: string[], on?: string) => HTMLElement} */
	const card = (title, ids, on) => make("div", "card", make("h2", "", title), ...ids.flatMap(id => {
		const field = left.get(id);
		left.delete(id);
		return field ? [placed[placed.push({ field, element: makeField(field, form), page: on ?? pageOf(field) }) - 1].element] : [];
	}));

	placed = [];
	const first = firstPage(form).map(([title, ids]) => card(title, ids, "general"));
	const sections = [...new Set([...left.values()].map(field => field.section))];
	$("#fields").replaceChildren(...first, ...sections.map(section =>
		card(titleOf(section), [...left.values()].filter(field => field.section === section).map(idOf))));
	filterFields();
}

/** @param {string} name */
export function showPage(name) {
	page = name;
	search.value = "";
	filterFields();
}

search.addEventListener("input", filterFields);
search.addEventListener("keydown", event => event.key === "Enter" && event.preventDefault());
for (const button of $("#pages").querySelectorAll("button"))
	button.addEventListener("click", () => showPage(button.value));
