/** The questions that come before a save which would replace something. */
import { join } from "./dom.js";
import { idOf, nameOf } from "./fields.js";
import { ask } from "./question.js";

/** @import { Change } from "./types.js" */

/** @param {?string} value */
const quote = value => value ? `“${value}”` : "its default";

/**
 * Shows what someone else has saved. If the answer is yes, saves the changes over that.
 * @param {Change[]} changes
 * @param {Change[]} conflicts Each has the value that is saved now.
 * @param {(changes: Change[]) => void} save
 */
export function askToReplace(changes, conflicts, save) {
	/** @param {Change} change */
	const theirs = change => conflicts.find(each => idOf(each) === idOf(change));
	ask({
		text: "Replace what someone else has saved?", yes: "Replace it",
		effect: join(changes.map(change => theirs(change) &&
			`${nameOf(change)} is now ${quote(theirs(change)?.value ?? "")}. Yours is ${quote(change.value)}.`), " "),
	}, () => save(changes.map(change => ({ ...change, was: theirs(change)?.value ?? change.was }))));
}

/**
 * Says what an undo would change. If the answer is yes, saves that.
 * @param {Change[]} saved
 * @param {(changes: Change[]) => void} save
 */
export function askToUndo(saved, save) {
	const changes = saved.map(change => ({ ...change, was: change.value, value: change.was ?? "" }));
	ask({
		text: "Undo your last save?", yes: "Undo it",
		effect: join(changes.map(change => `${nameOf(change)} goes from ${quote(change.was)} back to ${quote(change.value)}.`), " "),
	}, () => save(changes));
}
