/** The presets in Settings. A preset's fields are copies of those that it overrides. */
import { command, get } from "./api.js";
import { $, capital, find, make, makeButton, onClick, remark } from "./dom.js";
import { DIFFICULTY, changeOf, edits, idOf, items, makeField, makeFold, openFolds } from "./fields.js";
import { ask } from "./question.js";

/** @import { Change, Editor, Field, Form } from "./types.js" */

const PREFIX = "preset ";
const MOST_PRESETS = 8;
const NOT_RULES = ["cabinet", "tickets", "hours", "days"];

/** The presets that were added on this page, and are not saved yet. @type {Set<string>} */
export const drafts = new Set();
/** @type {Form} */
let form;
/** @type {Editor} */
let editor;

/** @param {{section: string}} change */
const presetOf = ({ section }) => section.startsWith(PREFIX) ? section.slice(PREFIX.length) : "";
const names = () => [...new Set([...form.presets.map(preset => preset.name), ...drafts, ...[...edits.values()].map(presetOf)])].filter(Boolean);

/**
 * @param {string} name
 * @returns {Field[]}
 */
function fieldsOf(name) {
	const values = form.presets.find(preset => preset.name === name)?.values ?? {};
	return form.preset_keys.map(key => {
		const base = form.fields.find(field => `${field.section}.${field.key}` === key);
		return { type: "text", ...base, section: PREFIX + name, key, value: key in values ? values[key] : "",
			default: base ? base.value || base.default : key === "days" ? "all" : "none" };
	});
}

/** @param {string} name */
function remove(name) {
	const fields = fieldsOf(name), forget = () => {
		drafts.delete(name);
		fields.forEach(field => edits.delete(idOf(field)));
	};
	if (!form.presets.some(preset => preset.name === name)) {
		forget();
		editor.redraw();
		return;
	}
	// The cabinet removes a preset together with its last key, so there must be at least one change.
	const changes = fields.filter(field => field.value !== "" || field.key === "hours").map(field => changeOf(field));
	ask({ text: `Delete the preset ${name}?`, effect: "If it is in force, the cabinet goes back to its normal settings.", yes: "Delete it" }, () => {
		forget();
		editor.save(changes);
	});
}

/**
 * @param {string} name
 * @param {Set<string | null>} open
 */
function makePreset(name, open) {
	const left = new Map(fieldsOf(name).map(field => [field.key, field]));
	const games = items(/** @type {Field} */ (left.get("cabinet.games")));
	/** @param {string[]} keys */
	const take = keys => keys.flatMap(key => {
		const field = left.get(key);
		left.delete(key);
		return field ? [makeField(field, form)] : [];
	});
	/** @param {string} section */
	const keysOf = section => form.preset_keys.filter(key => key.startsWith(`${section}.`));
	const isSet = (/** @type {string} */ key) => left.get(key)?.value !== "";
	const sections = [...new Set([...games, ...form.preset_keys.filter(isSet).map(key => key.split(".")[0])])].filter(each => !NOT_RULES.includes(each));

	return makeFold(capital(name), [
		...take(["cabinet.games"]),
		...sections.flatMap(game => [
			make("h3", "", `Difficulty of ${game}`),
			...take(keysOf(game).filter(key => isSet(key) || DIFFICULTY.includes(key.split(".")[1]))),
			makeFold(`More rules of ${game} in ${name}`, take(keysOf(game)), open),
		]),
		makeFold(`Price and tickets in ${name}`, take(["cabinet.coins_per_game", ...keysOf("tickets")]), open),
		makeFold(`Hours of ${name}`, take(["hours", "days"]), open),
		Object.assign(makeButton(`Delete ${name}`, () => remove(name)), { type: "button" }),
	], open);
}

/**
 * @param {Form} given
 * @param {Editor} givenEditor
 */
export function drawPresets(given, givenEditor) {
	[form, editor] = [given, givenEditor];
	const open = new Set([...openFolds($("#preset-list")), ...[...drafts].map(capital)]);
	$("#preset-list").replaceChildren(...names().map(name => makePreset(name, open)));
}

/**
 * After a save, offers to clear the scores of each preset whose rules it has changed.
 * @param {Change[]} changes
 */
export async function offerToClear(changes) {
	changes.forEach(change => drafts.delete(presetOf(change)));
	const changed = changes.filter(change => !NOT_RULES.includes(change.key.split(".")[0])).map(presetOf);
	const stats = changed.some(Boolean) ? await get("stats").catch(() => null) : null;
	const scored = Object.keys(stats?.presets ?? {}).flatMap(label => label.split(" + "));
	const stale = form.presets.map(preset => preset.name).filter(name => changed.includes(name) && scored.includes(name));
	if (stale.length) {
		ask({ text: `Clear the best scores of ${stale.join(" and ")}?`, effect: "They were set under the rules that you have just changed. Reports keep those games.", yes: "Clear them" },
			() => stale.forEach(name => command(`clear-scores ${name}`)));
	}
}

function add() {
	const input = find("#preset-name", HTMLInputElement), name = input.value.trim().replace(/\s+/g, " ");
	/** @param {string} text */
	const plain = text => text.toLowerCase().replace(/[-_]/g, " ");
	if (!name)
		return remark("Type a name first, such as kids.");
	if (["normal", ...names()].some(other => plain(other) === plain(name)))
		return remark("That name is taken. Choose another.");
	if (names().length >= MOST_PRESETS)
		return remark("There can be only eight presets. Delete one first.");
	drafts.add(name);
	input.value = "";
	editor.redraw();
	remark("Now set what this preset changes, and save.");
}

onClick("#add-preset", add);
$("#preset-name").addEventListener("keydown", event => {
	if (event.key === "Enter") {
		event.preventDefault();
		add();
	}
});
