/** The parts of Settings that are not keys: the clock, Wi-Fi, and the files for a new card. */
import { fetchFile, reason, refresh, save, send } from "./api.js";
import { $, capital, find, join, makeButton, offer, onClick, setChildren, setFigures, setText } from "./dom.js";
import { idOf } from "./fields.js";
import { ask } from "./question.js";
import { dateName } from "./ranges.js";

/** @import { Cabinet, Editor, Form, SettingsState } from "./types.js" */
/** @typedef {{id: number, name: ?string, date: ?string}} Restore */

const BACKUP_LIMIT = 128 << 20;
/** What a phone's keyboard, or a paste, adds without being asked. */
const DOUBTFUL = /^\s|\s$|[‘’“”\u00a0\p{Cf}]/u;
/** @type {Record<string, string>} */
const CHIPS = {
	written: "It was also written to the clock chip, which keeps it through a power-off if the chip has a battery",
	none: "This cabinet has no clock chip, so the time will be lost at power-off. To keep it, fit a DS3231 clock module with a battery",
	failed: "The clock chip did not take it, so the time will be lost at power-off; check the chip's wiring",
};

/** @type {{form: Form, state: SettingsState, editor: Editor}} */
let shown;
/** The backup whose contents are shown. @type {?{file: File, id: number}} */
let inspected = null;
/** The restore that an undo would take back. @type {?Restore} */
let lastRestore = null;
const backupPicker = find("#backup", HTMLInputElement);
const wifiName = find("#wifi-name", HTMLInputElement), wifiPassword = find("#wifi-password", HTMLInputElement);

/**
 * @param {string} part
 * @param {string} text
 */
const say = (part, text) => setText($(`#${part}-result`), `${capital(text.replace(/\.$/, ""))}.`);
/** @param {string} id */
const savedValue = id => shown.form.fields.find(field => idOf(field) === id)?.value;

async function setClock() {
	const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
	say("clock", "setting the clock");
	const reply = await send("POST", "clock", { time: Math.round(Date.now() / 1000) });
	const result = reply.ok ? `the clock is set. ${CHIPS[reply.chip]}` : `the clock was not set: ${reply.message}`;
	const saved = savedValue("hours timezone") ?? "";
	const saveZone = async () => {
		const refusal = saved === zone ? "" : await shown.editor.saveOne("hours timezone", zone);
		say("clock", `${result}. ${refusal ? `The time zone ${zone} was refused. ${refusal}` : `The time zone is saved as ${zone}`}`);
	};
	if (["", "system", zone].includes(saved))
		return saveZone();
	say("clock", `${result}. The time zone stays ${saved}`);
	ask({ text: `Change the time zone to ${zone}?`, effect: `That is this device's zone. The cabinet has ${saved}.`, yes: "Change it" }, saveZone);
}

/** @param {object} request */
async function sendWifi(request) {
	const reply = await send("POST", "wifi", request);
	say("wifi", reply.ok ? "saved. The result shows above" : reply.message);
	if (reply.ok)
		wifiPassword.value = "";
}

function joinNetwork() {
	const saved = savedValue("web listen") ?? "", listen = saved.startsWith("0.0.0.0") ? saved : "0.0.0.0:8080";
	const request = { name: wifiName.value, password: wifiPassword.value };
	if (find("#wifi-open", HTMLInputElement).checked === Boolean(request.password))
		return say("wifi", "type the network's password, or tick that it has none, but not both");
	ask({
		text: `Join ${request.name}?`, yes: "Join it",
		effect: [
			...Object.entries(request).filter(([, value]) => DOUBTFUL.test(value)).map(([part]) =>
				`The ${part} has a space at one end, a curly quote or an invisible character. It is kept exactly; check that it is meant.`),
			`If it joins, its hotspot ends. Then connect this device to ${request.name}, and open http://${shown.state.host}.local:${listen.split(/[: ]/).pop()}.`,
			"If it fails, the hotspot comes up within a few minutes, and this page says why.",
			"Do not choose a guest network that keeps its devices apart: you could not reach the console there.",
			listen === saved ? "" : "The console will then be open to every network that the cabinet is on.",
			"A fixed address in simon-wifi.txt is not carried over.",
		].join(" "),
	}, async () => {
		const refusal = listen === saved ? "" : await shown.editor.saveOne("web listen", listen);
		return refusal ? say("wifi", refusal) : sendWifi(request);
	});
}

/**
 * @param {string} label
 * @param {string} path
 * @param {string} name
 */
const makeDownload = (label, path, name) => makeButton(label, async () => {
	try {
		save(await fetchFile(path, name));
	} catch (error) {
		say("backup", `the download failed: ${reason(error)}`);
	}
});

/** @param {{name: ?string, date: ?string}} backup */
const backupName = ({ name, date }) => join(["backup", name ? `of ${name}` : "of an unnamed cabinet", date ? `from ${dateName(date)}` : "with no date"], " ");

/** @param {?{restore: ?Restore}} answer */
function drawLastRestore(answer) {
	lastRestore = answer?.restore ?? null;
	$("#last-restore").hidden = !lastRestore;
	setText($("#last-restore span"), lastRestore ? `The last restore was a ${backupName(lastRestore)}.` : "");
}

function undoRestore() {
	const undone = lastRestore;
	if (!undone)
		return;
	ask({
		text: `Undo the restore of the ${backupName(undone)}?`, yes: "Undo it",
		effect: "Its counts, days, credits and tickets owed are taken back. What this cabinet has counted since then stays.",
	}, async () => {
		const reply = await send("POST", `undo-restore/${undone.id}`);
		say("backup", reply.ok ? "the restore is undone" : reply.message);
	});
}

async function inspect() {
	const [file] = backupPicker.files ?? [];
	$("#backup-holds").hidden = true;
	backupPicker.value = "";
	if (!file)
		return;
	if (file.size > BACKUP_LIMIT)
		return say("backup", "that file is larger than any backup; choose simon-backup.json");
	say("backup", `reading ${file.name}`);
	const reply = await send("POST", "backup", file);
	if (!reply.ok)
		return say("backup", reply.message);
	inspected = { file, id: reply.id };
	const warning = !reply.name ? "An earlier version made this backup, so it does not say which cabinet it is from. Check that it is the right one."
		: reply.name === reply.cabinet ? "" : `This cabinet is ${reply.cabinet}, not ${reply.name}. Restore this backup only if it is of the same cabinet.`;
	setText($("#backup-holds h3"), capital(backupName(reply)));
	setText($("#backup-holds .warning"), warning);
	setFigures($("#backup-holds dl"), [
		...["plays", "coins", "credits", "tickets_owed"].map(name =>
			[capital(name.replace("_", " ")), reply[name].toLocaleString(), `adds ${reply.adds[name].toLocaleString()}`]),
		["Days", reply.days.toLocaleString()],
	]);
	$("#backup-holds").hidden = false;
	say("backup", `this is what ${file.name} holds. Nothing is changed yet`);
}

async function restore() {
	if (!inspected)
		return;
	offer("#restore", true, false);
	say("backup", "restoring");
	const reply = await send("POST", `restore/${inspected.id}`, inspected.file);
	offer("#restore", true);
	$("#backup-holds").hidden = reply.ok;
	say("backup", reply.ok ? "the backup is restored" : reply.message);
}

/**
 * @param {Form} form
 * @param {SettingsState} state
 * @param {Cabinet} cabinet
 * @param {Editor} editor
 */
export function drawUpkeep(form, state, cabinet, editor) {
	const names = form.sounds.map(sound => sound.name).sort();
	const clock = cabinet.status.devices.find(device => device.name === "clock");
	const elsewhere = form.fields.filter(field => field.type === "sound" && field.value && field.value !== "none" && !names.includes(field.value)).map(field => field.value);
	setText($("#not-offered"), elsewhere.length ? `Keep your own copy of these sounds, which are in other folders: ${[...new Set(elsewhere)].join(", ")}.` : "");
	shown = { form, state, editor };
	refresh($("#last-restore"), cabinet.status.history_tag, "last-restore", drawLastRestore);
	setText($("#clock-state"), `The cabinet's clock: ${clock?.detail ?? "not known"}.`);
	$("#no-clock").hidden = clock?.state !== "cannot be checked";
	$("#wifi").hidden = state.wifi === null;
	setText($("#wifi-state"), `${capital(state.wifi ?? "")}.`);
	setText($("#hotspot-state"), `Hotspot: ${state.hotspot ?? "not known"}.`);
	setChildren($("#downloads"), names, () => [
		makeDownload("Records", "backup", "simon-backup.json"), makeDownload("Settings file", "simon.ini", "simon.ini"),
		...names.map(name => makeDownload(name, `sounds/${encodeURIComponent(name)}`, name)),
	]);
}

onClick("#set-clock", setClock);
onClick("#no-clock button", async () => {
	await setClock();
	$("#clock-result").scrollIntoView({ block: "center" });
});
onClick("#restore", restore);
onClick("#last-restore button", undoRestore);
onClick("#wifi-forget", () => ask({
	text: "Forget the venue's network?", effect: "The cabinet leaves it, and opens its own hotspot.", yes: "Forget it",
}, () => sendWifi({ forget: true })));
backupPicker.addEventListener("change", inspect);
$("#wifi").addEventListener("submit", event => {
	event.preventDefault();
	joinNetwork();
});
