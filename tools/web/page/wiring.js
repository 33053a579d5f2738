/** The top of the Wiring page: the picture, and the buttons that find or try the wiring. */
import { $, join, make, onClick, setChildren, setText } from "./dom.js";
import { changeOf, idOf } from "./fields.js";
import { makeHeader } from "./header.js";
import { endInterview, interview, isInterviewing } from "./interview.js";
import { showPage } from "./layout.js";

/** @import { Editor, Form } from "./types.js" */

/** @type {{form: Form, editor: Editor, isVirtual: boolean}} */
let shown;
let asking = false;

/** @param {string} task */
async function run(task) {
	$("#settings").classList.toggle("asking", asking = true);
	setText($("#tried"), "");
	const result = await interview($("#questions"), task, shown.form.header, shown.isVirtual);
	$("#settings").classList.toggle("asking", asking = false);
	$("#questions").replaceChildren();
	if (!result || typeof result === "string")
		return setText($("#tried"), result ?? "");
	const changes = result.changes.flatMap(change => shown.form.fields
		.filter(field => idOf(field) === idOf(change) && (field.value || field.default) !== change.value).map(field => changeOf(field, change.value)));
	setText($("#tried"), join(result.problems, " ") || "Every part that was tried works.");
	if (changes.length)
		shown.editor.save(changes);
}

/**
 * @param {Form} form
 * @param {Editor} editor
 * @param {boolean} isVirtual
 */
export function drawWiring(form, editor, isVirtual) {
	shown = { form, editor, isVirtual };
	setChildren($("#picture"), form.header, () => [make("h2", "", "The saved wiring"), makeHeader(form.header)]);
	if (!asking && isInterviewing()) {
		showPage("wiring");
		run("");
	}
}

onClick("#find-wiring", () => run("find"));
onClick("#try-wiring", () => run("try"));
onClick("#stop-wiring", endInterview);
