/** The Settings view: it loads the form, saves it, and says whether what is saved is in force. */
import { get, reason, send, session } from "./api.js";
import { CHANGED, signIn, signOut } from "./connection.js";
import { $, capital, changed, count, join, make, makeButton, offer, onClick, remark, setText } from "./dom.js";
import { drawFields, edits, idOf, layoutOf, showProblems } from "./fields.js";
import { loadHelp } from "./help.js";
import { drawSounds } from "./sounds.js";
import { drawUpkeep } from "./upkeep.js";

/** @import { Cabinet, Change, Editor, Form, Problem, SettingsState, View } from "./types.js" */

const POLL_MS = 2500;
/** @type {Record<string, string>} */
const STATES = {
	"in force": "The saved settings are in force.",
	"not read": "The cabinet has not read the saved file yet, so its earlier settings are in force.",
	refused: "The saved file has a mistake, so the cabinet does not use it. Correct it below.",
	unknown: "The cabinet does not say which settings it uses.",
};

/** @type {?Form} */
let form = null;
/** @type {?SettingsState} */
let state = null;
/** @type {Cabinet} */
let cabinet;
/** The lines with mistakes that the next save turns into comments. @type {Set<number>} */
const ignored = new Set();
/** The request that waits for its wiring to be confirmed. @type {?object} */
let unconfirmed = null;
let busy = false, polling = false, polledAt = -POLL_MS, failure = "";

/** @param {string} text */
const say = text => setText($("#save-result"), text && `${capital(text)}.`);

/** @param {Change} change */
const isSecret = change => form?.fields.find(field => idOf(field) === idOf(change))?.type === "secret";

function describeState() {
	if (failure || !state)
		return failure ? `${capital(failure)}.` : "Reading the settings.";
	return state.state === "waits" ? `Saved, but not in force until ${state.waits_until}.` : STATES[state.state];
}

function drawState() {
	const pending = edits.size + ignored.size;
	setText($("#in-force span"), describeState());
	$("#in-force").classList.toggle("warning", Boolean(failure || (state && state.state !== "in force")));
	offer("#read-now", state?.state === "not read", !busy);
	$("#form").hidden = !form || unconfirmed !== null;
	$("#upkeep").hidden = !form || unconfirmed !== null;
	$("#wiring").hidden = !unconfirmed;
	$("#save-bar").classList.toggle("pending", pending > 0 || Boolean($("#save-result").textContent));
	setText($("#save"), busy ? "Saving" : pending ? `Save ${count(pending, "change")}` : "Save");
	offer("#save", true, pending > 0 && !busy);
	offer("#discard", pending > 0, !busy);
	offer("#undo", !pending && Boolean(form?.has_previous), !busy);
	if (form && state)
		drawUpkeep(form, state, cabinet, editor);
}

/**
 * @param {Problem[]} problems
 * @param {boolean} inSavedFile
 */
function drawProblems(problems, inSavedFile) {
	$("#file-problems").replaceChildren(...showProblems(problems, !inSavedFile).map(({ error, line = 0, message }) => {
		const item = make("li", `notice ${error ? "fault" : "warning"}`,
			make("span", "", `${line ? `Line ${line} of simon.ini: ${message}` : capital(message)}.`));
		const button = Object.assign(makeButton("Ignore that line", () => {
			ignored.add(line);
			item.remove();
			drawState();
		}), { type: "button" });
		if (error && line && form?.problems.some(each => each.error && each.line === line && each.message === message))
			item.append(button);
		return item;
	}));
}

function drawForm() {
	if (!form)
		return;
	changed($("#fields"), layoutOf(form));
	drawFields(form);
	drawProblems(form.problems, true);
	drawSounds(form, editor);
	drawState();
}

async function reload() {
	try {
		[form, state] = await Promise.all([get("settings"), get("settings/state"), loadHelp()]);
		failure = "";
	} catch (error) {
		failure = reason(error);
	}
	// The numbers of the lines may have changed.
	ignored.clear();
	drawForm();
	drawState();
}

async function poll() {
	polling = true;
	try {
		const before = form, newest = await get("settings/state");
		if (form === before && !busy)
			[state, failure] = [newest, ""];
	} catch (error) {
		failure = reason(error);
	}
	// A form that is being edited keeps its revision, so that saving it is refused.
	if (!busy && (!form || (state?.revision !== form.revision && !edits.size && !ignored.size && !unconfirmed)))
		await reload();
	[polling, polledAt] = [false, performance.now()];
	drawState();
}

/** @param {{changes?: Change[], ignore?: number[], undo?: boolean, confirmed?: boolean}} request */
async function save(request) {
	const secret = request.changes?.find(change => idOf(change) === "web admin_secret")?.value;
	busy = true;
	unconfirmed = null;
	say("");
	drawState();
	const reply = await send("POST", "settings", { revision: form?.revision, ...request });
	if (reply.ok && secret)
		signIn([secret, session.secret], CHANGED);
	if (reply.ok)
		request.changes?.forEach(change => edits.get(idOf(change)) === change.value && edits.delete(idOf(change)));
	if (reply.wiring) {
		unconfirmed = request;
		setText($("#wiring pre"), reply.wiring);
		$("#wiring ul").replaceChildren(
			...(request.changes ?? []).filter(change => !isSecret(change)).map(({ section, key, value }) =>
				make("li", "notice", `[${section}] ${key} = ${value || "its default"}`)),
			...reply.warnings.map((/** @type {Problem} */ each) => make("li", "notice warning", `${capital(each.message)}.`)));
	} else if (reply.problems || reply.key) {
		drawState();
		drawProblems(reply.problems ?? [{ ...reply, error: true }], false);
		say(join(["nothing was saved", (reply.problems?.find((/** @type {Problem} */ each) => each.error) ?? reply).message], ": "));
	} else {
		await reload();
		say(reply.ok ? "" : reply.message);
		if (reply.ok)
			remark(join([request.undo && "The settings from before the last save are back.", describeState()], " "));
	}
	busy = false;
	drawState();
	if (unconfirmed)
		$("#wiring").focus();
	return reply.ok ? "" : $("#save-result").textContent || reply.message;
}

/** @type {Editor} */
const editor = { reload, saveOne: change => save({ changes: [change] }) };

/** @param {Cabinet} given */
function draw(given) {
	cabinet = given;
	$("#settings-locked").hidden = cabinet.admin;
	$("#settings-open").hidden = !cabinet.admin;
	$("#become-admin").hidden = !cabinet.hasAdmin;
	setText($("#settings-locked p"), cabinet.hasAdmin ? "They need the cabinet's admin secret, and you signed in with the operators' secret."
		: "To change settings here, add a line admin_secret = and a password of your own under [web] in simon.ini.");
	if (!cabinet.admin)
		return;
	if (!polling && !busy && performance.now() - polledAt > POLL_MS)
		poll();
	drawState();
}

/** @type {View} */
export const settings = { name: "settings", draw };

$("#form").addEventListener("input", drawState);
$("#form").addEventListener("change", event => {
	const id = event.target instanceof HTMLElement ? event.target.closest("[id^=key-]")?.id : "";
	if (form && changed($("#fields"), layoutOf(form))) {
		drawForm();
		document.getElementById(id ?? "")?.scrollIntoView({ block: "nearest" });
	}
	drawState();
});
$("#form").addEventListener("submit", event => {
	event.preventDefault();
	const changes = (form?.fields ?? []).flatMap(({ section, key }) => {
		const value = edits.get(idOf({ section, key }));
		return value === undefined ? [] : [{ section, key, value }];
	});
	if (!busy)
		save({ changes, ignore: [...ignored] });
});
onClick("#discard", () => {
	edits.clear();
	say("");
	reload();
});
onClick("#undo", () => save({ undo: true }));
onClick("#read-now", () => save({}));
onClick("#wiring-yes", () => unconfirmed && save({ ...unconfirmed, confirmed: true }));
onClick("#wiring-no", () => {
	unconfirmed = null;
	drawState();
});
onClick("#become-admin", () => signOut(""));
