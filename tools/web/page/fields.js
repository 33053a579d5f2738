/** Builds the form from the cabinet's table of keys. What owners change most comes first. */
import { $, capital, join, make, makeButton } from "./dom.js";
import { helpFor } from "./help.js";

/** @import { Change, Field, Form, Problem } from "./types.js" */

export const DIFFICULTY = ["steps", "sequence", "lengths", "lives", "timeout", "note_length", "first_level", "last_level", "first_length", "last_length", "tries"];
const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/** @type {Record<string, string>} */
const LABELS = {
	"hours closed_on": "Closed on",
	"cabinet pad_presets": "Preset for each pad",
	"cabinet coins_per_game": "Price, in coin pulses",
	"hours open": "Opening hours",
	"hours timezone": "Time zone",
	"tickets per_round": "Tickets for each round",
	"tickets per_win": "Tickets for a win",
	"tickets least": "Fewest tickets",
	"tickets most": "Most tickets",
};

/** The changes that are not saved yet, by the field's id. @type {Map<string, Change>} */
export const edits = new Map();

/** @param {{section?: string, key?: string}} field */
export const idOf = ({ section, key }) => `${section} ${key}`;
/** @param {{section?: string, key?: string}} field */
const elementId = field => `key-${idOf(field).replace(/ /g, "-")}`;
/** @param {{section: string, key: string}} field */
export const nameOf = field => LABELS[idOf(field)] ?? `[${field.section}] ${field.key}`;
/**
 * @param {Field} field
 * @param {string} [value]
 * @returns {Change}
 */
export const changeOf = ({ section, key, value: was }, value = "") => ({ section, key, was, value });
/** @param {Field} field */
const typed = field => edits.get(idOf(field))?.value ?? field.value ?? "";
/** @param {Field} field */
const effective = field => typed(field) || field.default;
/** @param {Field} field */
export const items = field => effective(field).toLowerCase().split(/[\s,;]+/).filter(item => item);

/**
 * @param {Field} field
 * @param {string} value
 */
function edit(field, value) {
	if (value === (field.value ?? ""))
		edits.delete(idOf(field));
	else
		edits.set(idOf(field), { ...edits.get(idOf(field)) ?? changeOf(field), value });
}

/**
 * @param {Field} field
 * @param {string[]} choices
 */
function makeMenu(field, choices) {
	const values = new Set(["", ...choices, typed(field)]);
	const menu = make("select", "", ...[...values].map(value =>
		new Option(value || `${field.default} (default)`, value, false, value === typed(field))));
	menu.addEventListener("change", () => edit(field, menu.value));
	return menu;
}

/** @param {Field} field */
function makeInput(field) {
	const input = Object.assign(make("input", ""), {
		value: typed(field), autocomplete: "off", autocapitalize: "none", spellcheck: false,
		placeholder: field.value !== null ? field.default : edits.get(idOf(field))?.value === "" ? "Will be removed" : "Set, and not shown",
	});
	input.setAttribute("autocorrect", "off");
	input.addEventListener("input", () => edit(field, input.value.trim()));
	return input;
}

/**
 * The order of the ticks is kept, since the first game is the one chosen at power-on.
 * @param {Field} field
 * @param {string[]} choices
 */
function makeTicks(field, choices) {
	return make("div", "ticks", ...choices.map(choice => {
		const box = Object.assign(make("input", ""), { type: "checkbox", checked: items(field).includes(choice) });
		box.addEventListener("change", () => {
			const chosen = [...items(field).filter(item => item !== choice), ...box.checked ? [choice] : []];
			// With nothing ticked the default would apply, so the last tick stays.
			box.checked = box.checked || !chosen.length;
			if (chosen.length)
				edit(field, chosen.join(", "));
		});
		return make("label", "", box, capital(choice));
	}));
}

/**
 * @param {Field} field
 * @param {Form} form
 */
function choicesOf(field, form) {
	if (field.type === "sound")
		return form.sounds.map(sound => sound.name);
	if (idOf(field) === "hours timezone")
		return [...form.zones].sort();
	return idOf(field) === "audio device" ? ["none", ...form.cards] : field.choices;
}

/**
 * @param {Field} field
 * @param {Form} form
 */
export function makeField(field, form) {
	const id = elementId(field), choices = choicesOf(field, form);
	// A preset's key, such as classic.steps, is like the one that it overrides.
	const [section, key] = field.key.includes(".") ? field.key.split(".") : [field.section, field.key];
	const name = LABELS[`${section} ${key}`] ?? capital(key.replace(/_/g, " "));
	const help = join([helpFor(section, key), field.limits && `From ${field.limits.join(" to ")}.`], " ");
	const notes = Object.assign(make("div", "", make("p", "problem"), make("small", "", help)), { id: `${id}-notes` });
	if (choices && field.type === "list")
		return Object.assign(make("fieldset", "field", make("legend", "", name), makeTicks(field, choices), notes), { id });

	const control = Object.assign(choices ? makeMenu(field, choices) : makeInput(field), { id });
	const row = make("div", "row", control);
	control.setAttribute("aria-describedby", notes.id);
	if (field.value === null) {
		row.append(Object.assign(makeButton("Remove", () => {
			edits.set(idOf(field), changeOf(field));
			Object.assign(control, { value: "", placeholder: "Will be removed" });
			row.dispatchEvent(new Event("change", { bubbles: true }));
		}), { type: "button" }));
	}
	return make("div", "field", Object.assign(make("label", "", name), { htmlFor: id }), row, notes);
}

/**
 * @param {string} title
 * @param {Element[]} children
 * @param {Set<string | null>} open The titles of the folds that are open.
 */
export const makeFold = (title, children, open) =>
	Object.assign(make("details", "", make("summary", "", title), ...children), { open: open.has(title) });

/** @param {Element} holder */
export const openFolds = holder => new Set([...holder.querySelectorAll("[open] > summary")].map(each => each.textContent));

/**
 * Returns the keys that decide which other keys are shown.
 * @param {Form} form
 */
export function layoutOf(form) {
	/** @param {string} id */
	const named = id => /** @type {Field} */ (form.fields.find(field => idOf(field) === id));
	return { games: items(named("cabinet games")), pads: Number(effective(named("cabinet pads"))) || 16,
		presetGames: [...edits.values()].filter(change => change.key === "cabinet.games") };
}

/** @param {Form} form */
export function drawFields(form) {
	const { games, pads } = layoutOf(form);
	const open = openFolds($("#fields"));
	const left = new Map(form.fields.filter(field => !(Number(field.section.match(/^pad (\d+)/)?.[1]) > pads))
		.map(field => [idOf(field), field]));
	/** @param {string[]} ids */
	const take = ids => ids.flatMap(id => {
		const field = left.get(id);
		left.delete(id);
		return field ? [makeField(field, form)] : [];
	});
	/** @type {(title: string, children: Element[]) => Element[]} */
	const card = (title, children) => children.length ? [make("div", "card", make("h2", "", title), ...children)] : [];

	const first = [
		...card("Cabinet", take(["cabinet name", "cabinet games", "audio volume"])),
		...games.flatMap(game => card(`Difficulty of ${game}`, take(DIFFICULTY.map(key => `${game} ${key}`)))),
		...card("Hours", [...take(["hours open", "hours closed_on", "hours timezone"]),
			makeFold("Hours for each day", take(DAYS.map(day => `hours ${day}`)), open)]),
		...card("Price and tickets", take(["cabinet coins_per_game", "tickets per_round", "tickets per_win", "tickets least", "tickets most"])),
	];
	const sections = [...new Set([...left.values()].map(field => field.section))];
	const rest = makeFold("All other settings", sections.map(section => makeFold(`[${section}]`,
		take([...left.values()].filter(field => field.section === section).map(idOf)), open)), open);
	rest.className = "card";
	$("#fields").replaceChildren(...first, rest);
}

/**
 * Shows each problem beside its field. Returns those that have no field.
 * @param {Problem[]} problems
 * @param {boolean} jump Whether to move to the first error.
 */
export function showProblems(problems, jump) {
	document.querySelectorAll("#form .problem").forEach(each => each.replaceChildren());
	document.querySelectorAll("#form [aria-invalid]").forEach(each => each.removeAttribute("aria-invalid"));
	const homeless = problems.filter(problem => {
		const control = document.getElementById(elementId(problem));
		if (!control)
			return true;
		const note = $(`#${CSS.escape(control.id)}-notes .problem`);
		note.append(`${capital(problem.message)}. `);
		if (problem.error)
			control.setAttribute("aria-invalid", "true");
		note.classList.toggle("error", control.hasAttribute("aria-invalid"));
		for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
			fold.open = true;
		return false;
	});
	const first = document.querySelector("#form [aria-invalid]");
	if (jump && first instanceof HTMLElement) {
		first.focus({ preventScroll: true });
		first.scrollIntoView({ block: "center" });
	}
	return homeless;
}
