/** The fields of the form, one for each key of the cabinet's table, and the edits that are not saved. */
import { $, capital, join, make, makeButton } from "./dom.js";
import { helpFor } from "./help.js";
import { labelOf, ownerHelp, titleOf } from "./labels.js";
import { boxOf, makePicker } from "./pickers.js";

/** @import { Change, Field, Form, Problem } from "./types.js" */

export const DIFFICULTY = ["steps", "sequence", "lengths", "stage1", "note_length", "lives", "timeout", "first_level", "last_level", "first_length", "last_length", "tries"];

/** The changes that are not saved yet, by the field's id. @type {Map<string, Change>} */
export const edits = new Map();

/** @param {{section?: string, key?: string}} field */
export const idOf = ({ section, key }) => `${section} ${key}`;
/** @param {{section?: string, key?: string}} field */
const elementId = field => `key-${idOf(field).replace(/ /g, "-")}`;
/** @param {{section: string, key: string}} field */
export const nameOf = field => `${labelOf(field.section, field.key)} (${titleOf(field.section)})`;
/**
 * @param {Field} field
 * @param {string} [value]
 * @returns {Change}
 */
export const changeOf = ({ section, key, value: was }, value = "") => ({ section, key, was, value });
/** @param {Field} field */
const typed = field => edits.get(idOf(field))?.value ?? field.value ?? "";
/** @param {Field} field */
export const effective = field => typed(field) || field.default;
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

/** @param {Form} form */
const colorsOf = form => form.fields.filter(field => field.key === "color").slice(0, layoutOf(form).pads).map(effective);

/**
 * @param {Field} field
 * @param {Form} form
 */
export function makeField(field, form) {
	const id = elementId(field), choices = choicesOf(field, form);
	// A preset's key, such as classic.steps, is like the one that it overrides.
	const [section, key] = field.key.includes(".") ? field.key.split(".") : [field.section, field.key];
	const name = labelOf(section, key);
	const words = ownerHelp(section, key) ?? helpFor(section, key);
	const help = join([words, field.limits && !words.includes(`to ${field.limits[1]}`) && `From ${field.limits.join(" to ")}.`], " ");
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
	const picker = control instanceof HTMLInputElement ? makePicker(key, boxOf(control, field.default), colorsOf(form)) : [];
	return make("div", "field", Object.assign(make("label", "", name), { htmlFor: id }), picker.length ? make("div", "picker", ...picker) : "", row, notes);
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

/**
 * Shows each problem beside its field. Returns those that have no field.
 * @param {Problem[]} problems
 */
export function showProblems(problems) {
	document.querySelectorAll("#form .problem").forEach(each => each.replaceChildren());
	document.querySelectorAll("#form [aria-invalid]").forEach(each => each.removeAttribute("aria-invalid"));
	return problems.filter(problem => {
		const control = document.getElementById(elementId(problem));
		if (!control)
			return true;
		const note = $(`#${CSS.escape(control.id)}-notes .problem`);
		note.append(`${capital(problem.message)}. `);
		if (problem.error)
			control.setAttribute("aria-invalid", "true");
		note.classList.toggle("error", control.hasAttribute("aria-invalid"));
		control.closest(".field")?.classList.add("wanted");
		for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
			fold.open = true;
		return false;
	});
}

export function jumpToError() {
	const first = document.querySelector("#form [aria-invalid]");
	if (first instanceof HTMLElement) {
		first.focus({ preventScroll: true });
		first.scrollIntoView({ block: "center" });
	}
}
