/** The Settings view: it loads the form, saves it, and says whether what is saved is in force. */
import { get, reason, send, session } from "./api.js";
import { CHANGED, signIn, signOut } from "./connection.js";
import { $, capital, changed, count, find, join, make, makeButton, offer, onClick, remark, setText } from "./dom.js";
import { changeOf, edits, idOf, jumpToError, layoutOf, showProblems } from "./fields.js";
import { makeHeader } from "./header.js";
import { loadHelp } from "./help.js";
import { drawFields, filterFields } from "./layout.js";
import { drafts, drawPresets, offerToClear } from "./presets.js";
import { askToReplace, askToUndo } from "./saving.js";
import { drawSounds } from "./sounds.js";
import { drawTransfer, hostTransfer } from "./transfer.js";
import { drawUpkeep } from "./upkeep.js";
import { drawWiring } from "./wiring.js";

/** @import { Cabinet, Change, Editor, Form, Problem, SettingsState, View } from "./types.js" */

const POLL_MS = 2500;
/** @type {Record<string, string>} */
const DEVICE_KEYS = { sound: "audio device", display: "display driver", pixels: "pixels device" };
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
/** What this page saved last, without secrets: an undo must never bring one back. @type {Change[]} */
let lastSave = [];
/** The file as it was before this page's edits began. It guards those whose old value is not shown. */
let seenRevision = 0;
let busy = false, polling = false, polledAt = -POLL_MS, failure = "";

/** @param {string} text */
const say = text => setText($("#save-result"), text && `${capital(text)}.`);

/** @param {Change} change */
const isSecret = change => form?.fields.find(field => idOf(field) === idOf(change))?.type === "secret";

/** Returns what the saved settings still need before they work. @returns {Problem[]} */
function needs() {
	const { frame, status } = cabinet;
	const found = status.devices.filter(device => device.state === "failed" && DEVICE_KEYS[device.name])
		.map(({ name, detail }) => [DEVICE_KEYS[name], `the ${name} does not work: ${detail}`]);
	if (frame.hours !== "none" && !status.has_zone)
		found.push(["hours timezone", "the opening hours need a time zone; choose one"]);
	else if (form?.presets.some(preset => preset.values.hours) && (!status.has_zone || !status.today))
		found.push(["hours timezone", `a preset's hours need ${status.today ? "a time zone; choose one" : "the clock; set it below"}`]);
	return found.map(([id, message]) => ({ section: id.split(" ")[0], key: id.split(" ")[1], error: false, message }));
}

function describeState() {
	if (failure || !state)
		return failure ? `${capital(failure)}.` : "Reading the settings.";
	if (state.state === "in force" && needs().length)
		return `Saved, but ${needs().map(each => each.message).join(". Also, ")}.`;
	return state.state === "waits" ? `Saved, but not in force until ${state.waits_until}.` : STATES[state.state];
}

function drawState() {
	const pending = edits.size + ignored.size;
	setText($("#in-force span"), describeState());
	$("#in-force").classList.toggle("warning", Boolean(failure || (state && state.state !== "in force") || needs().length));
	offer("#read-now", state?.state === "not read", !busy);
	$("#form").hidden = !form || unconfirmed !== null;
	$("#upkeep").hidden = !form || unconfirmed !== null;
	$("#wiring").hidden = !unconfirmed;
	$("#save-bar").classList.toggle("pending", pending > 0 || Boolean($("#save-result").textContent));
	setText($("#save"), busy ? "Saving" : pending ? `Save ${count(pending, "change")}` : "Save");
	offer("#save", true, pending > 0 && !busy);
	offer("#discard", pending > 0, !busy);
	offer("#undo", !pending && lastSave.length > 0, !busy);
	if (!form || !state)
		return;
	drawUpkeep(form, state, cabinet, editor);
	drawTransfer(form, cabinet);
	drawWiring(form, editor, cabinet.status.setup.virtual);
}

/**
 * @param {Problem[]} problems
 * @param {boolean} inSavedFile
 */
function drawProblems(problems, inSavedFile) {
	$("#file-problems").replaceChildren(...showProblems(problems).map(({ error, line = 0, message }) => {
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
	filterFields();
	if (!inSavedFile)
		jumpToError();
}

function drawForm() {
	if (!form)
		return;
	changed($("#fields"), layoutOf(form));
	if (!edits.size)
		seenRevision = form.revision;
	drawFields(form);
	drawPresets(form, editor);
	drawProblems([...form.problems, ...needs()], true);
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
	[polling, polledAt] = [true, performance.now()];
	try {
		const before = form, newest = await get("settings/state");
		if (form === before && !busy)
			[state, failure] = [newest, ""];
	} catch (error) {
		failure = reason(error);
	}
	// A form that is being edited is not drawn again, since that would take the focus.
	if (!busy && (!form || (state?.revision !== form.revision && !edits.size && !ignored.size && !unconfirmed)))
		await reload();
	polling = false;
	drawState();
}

/**
 * Resolves to the reason if it fails, or "".
 * @param {{changes?: Change[], ignore?: number[], isUndo?: boolean, confirmed?: boolean}} request
 * @returns {Promise<string>}
 */
async function save(request) {
	const { isUndo, ...sent } = request, { changes = [] } = request;
	const secret = changes.find(change => idOf(change) === "web admin_secret")?.value;
	busy = true;
	unconfirmed = null;
	say("");
	drawState();
	const reply = await send("POST", "settings", { revision: seenRevision, ...sent });
	if (reply.ok && secret)
		signIn([secret, session.secret], CHANGED);
	if (reply.ok) {
		changes.forEach(change => edits.get(idOf(change))?.value === change.value && edits.delete(idOf(change)));
		lastSave = isUndo ? [] : changes.filter(change => !isSecret(change) && change.was !== null);
	}
	if (reply.wiring) {
		unconfirmed = request;
		$("#wiring > div").replaceChildren(makeHeader(reply.header));
		$("#wiring ul").replaceChildren(
			...changes.filter(change => !isSecret(change)).map(({ section, key, was, value }) =>
				make("li", "notice", `[${section}] ${key} = ${value || "its default"}${was ? `, and was ${was}` : ""}`)),
			...reply.warnings.map((/** @type {Problem} */ each) => make("li", "notice warning", `${capital(each.message)}.`)));
	} else if (reply.problems || reply.key) {
		drawState();
		drawProblems(reply.problems ?? [{ ...reply, error: true }], false);
		say(join(["nothing was saved", (reply.problems?.find((/** @type {Problem} */ each) => each.error) ?? reply).message], ": "));
	} else {
		await reload();
		say(reply.ok ? "" : reply.message);
		if (reply.conflicts?.length)
			askToReplace(changes, reply.conflicts, newer => save({ ...request, changes: newer }));
		else if (reply.conflicts)
			seenRevision = form?.revision ?? 0;
		if (reply.ok) {
			remark(join([isUndo && "Your last save is undone.", describeState()], " "));
			offerToClear(changes);
		}
	}
	busy = false;
	drawState();
	if (unconfirmed)
		$("#wiring").focus();
	return reply.ok ? "" : $("#save-result").textContent || reply.message;
}

/** @type {Editor} */
const editor = {
	reload,
	redraw: drawForm,
	save: changes => save({ changes }),
	saveOne: (id, value) => save({ changes: form?.fields.filter(field => idOf(field) === id).map(field => changeOf(field, value)) }),
};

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
	hostTransfer({
		more: async () => [],
		saved(changes) {
			lastSave = changes;
			reload();
		},
	});
	if (!polling && !busy && performance.now() - polledAt > POLL_MS)
		poll();
	if (form && changed($("#in-force"), needs()))
		drawProblems([...form.problems, ...needs()], true);
	drawState();
}

/** @type {View} */
export const settings = {
	name: "settings",
	draw,
	follow(given, events) {
		// Someone has saved, so there is no need to wait for the next poll.
		if (events.some(each => each.event === "config"))
			polledAt = -Infinity;
	},
	forget() {
		[...edits.values()].filter(isSecret).forEach(change => edits.delete(idOf(change)));
		[unconfirmed, lastSave] = [null, []];
		find("#wifi-password", HTMLInputElement).value = "";
		drawForm();
	},
};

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
	if (!busy)
		save({ changes: [...edits.values()], ignore: [...ignored] });
});
onClick("#discard", () => {
	edits.clear();
	drafts.clear();
	say("");
	reload();
});
onClick("#undo", () => askToUndo(lastSave, changes => save({ changes, isUndo: true })));
onClick("#read-now", () => save({}));
onClick("#wiring-yes", () => unconfirmed && save({ ...unconfirmed, confirmed: true }));
onClick("#wiring-no", () => {
	unconfirmed = null;
	drawState();
});
onClick("#become-admin", () => signOut(""));
addEventListener("beforeunload", event => edits.size && event.preventDefault());
