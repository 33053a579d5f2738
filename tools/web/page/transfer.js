/** The card "For a new card": it downloads the cabinet, and takes a file back. The set-up borrows it. */
import { fetchFile, reason, refresh, save, send } from "./api.js";
import { FILE_LIMIT, leftOut, makeCabinetFile, readParts, saveWhatFits, storeFiles, whereToEnter } from "./cabinet-file.js";
import { $, capital, count, find, join, make, offer, onClick, setFigures, setText } from "./dom.js";
import { idOf, nameOf } from "./fields.js";
import { makeHeader } from "./header.js";
import { ask } from "./question.js";
import { dateName } from "./ranges.js";

/** @import { Cabinet, Change, Form } from "./types.js" */
/** @typedef {{id: number, name: ?string, date: ?string}} Restore */
/**
 * @typedef {object} Host The view that shows this card.
 * @property {(needsSecrets: boolean) => Promise<?Change[]>} more Gives further changes, or null to stop.
 * @property {(changes: Change[]) => void} saved
 */

const picker = find("#backup", HTMLInputElement);
/** @type {Host} */
let host;
/** The file whose contents are shown. @type {?(Awaited<ReturnType<typeof readParts>> & {id: number})} */
let inspected = null;
/** The restore that an undo would take back. @type {?Restore} */
let lastRestore = null;

/** @param {string} text */
const say = text => setText($("#backup-result"), `${capital(text.replace(/\.$/, ""))}.`);

/** @param {() => Promise<File>} fetch */
async function download(fetch) {
	say("preparing the download");
	try {
		const file = await fetch();
		save(file);
		say(`downloaded ${file.name}`);
	} catch (error) {
		say(`the download failed: ${reason(error)}`);
	}
}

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
		say(reply.ok ? "the restore is undone" : reply.message);
	});
}

/** @param {Blob} records Resolves to the id with which to restore them. */
async function showRecords(records) {
	const reply = await send("POST", "backup", records);
	if (!reply.ok)
		throw new Error(reply.message);
	const warning = !reply.name ? "An earlier version made this backup, so it does not say which cabinet it is from. Check that it is the right one."
		: reply.name === reply.cabinet || $("#setup").contains(picker) ? ""
			: `This cabinet is ${reply.cabinet}, not ${reply.name}. Restore this backup only if it is of the same cabinet.`;
	setText($("#backup-holds h3"), capital(backupName(reply)));
	setText($("#backup-holds .warning"), warning);
	setFigures($("#backup-holds dl"), [
		...["plays", "coins", "credits", "tickets_owed"].map(name =>
			[capital(name.replace("_", " ")), reply[name].toLocaleString(), `adds ${reply.adds[name].toLocaleString()}`]),
		["Days", reply.days.toLocaleString()],
	]);
	return reply.id;
}

/** @param {Blob} config Resolves to what it would change. */
async function compare(config) {
	const reply = await send("POST", "simon.ini", config);
	if (!reply.ok)
		throw new Error(reply.message);
	return reply;
}

/** @param {File} file */
async function inspect(file) {
	if (file.size > FILE_LIMIT)
		throw new Error("that file is larger than any that a cabinet makes; choose another");
	// The bytes are read at once, since Android often cannot send a file that was picked from a cloud drive.
	const parts = await readParts(new Blob([await file.arrayBuffer()])), { config, records, whole } = parts;
	setText($("#backup-holds h3"), "Settings only");
	setText($("#backup-holds .warning"), "");
	setFigures($("#backup-holds dl"), []);
	const changes = config && (await compare(config)).changes;
	inspected = { ...parts, id: records ? await showRecords(records) : 0 };
	setText($("#backup-effect"), join([
		config && `It changes ${count(changes.length, "setting")}. This card keeps its passwords.`,
		whole && `It has ${count(Object.keys(whole.sounds).length, "sound")} and ${count(Object.keys(whole.languages).length, "language file")}.`,
		records && "A restore adds the counts and days that this cabinet does not have yet.", !$("#setup").contains(picker) && "You can undo it."], " "));
	setText($("#restore"), config ? "Take this file back" : "Restore this backup");
	$("#backup-holds").hidden = false;
	say(`this is what ${file.name} holds. Nothing is changed yet`);
}

async function restoreRecords() {
	const reply = inspected?.records ? await send("POST", `restore/${inspected.id}`, inspected.records) : { ok: true };
	if (!reply.ok)
		throw new Error(reply.message);
}

/** @param {{header: Form["header"], warnings: {message: string}[]}} reply @returns {Promise<boolean>} */
function confirmWiring({ header, warnings }) {
	const holder = $("#backup-wiring");
	say("this changes the wiring. Go on only if the cabinet is wired like this");
	$("#backup-wiring div").replaceChildren(...warnings.map(each => make("p", "notice warning", `${capital(each.message)}.`)), makeHeader(header));
	holder.hidden = false;
	holder.scrollIntoView({ block: "start" });
	return new Promise(resolve => holder.onclick = event => {
		if (event.target instanceof HTMLButtonElement) {
			holder.hidden = true;
			resolve(event.target.value === "yes");
		}
	});
}

/**
 * @param {Blob} config
 * @param {string[]} missing
 */
async function takeSettings(config, missing) {
	const whole = inspected?.whole, { changes, left_out: secrets, revision } = await compare(config);
	const absent = [...secrets, ...whole?.left_out ?? []], more = await host.more(absent.some(key => idOf(key) === "web secret"));
	if (!more)
		return false;
	const sounds = whole ? await storeFiles(whole, missing) : new Map();
	/** @type {{changes: Change[], revision: number, confirmed?: boolean}} */
	const request = { revision, changes: [...changes.map((/** @type {Change} */ change) => change.section === "sounds" || change.key === "sound"
		? { ...change, value: sounds.get(change.value.split("/").pop()) ?? change.value } : change), ...more] };
	const trySave = () => saveWhatFits(request, missing, change => !more.includes(change));
	let reply = await trySave();
	if (reply.wiring && !(request.confirmed = await confirmWiring(reply)))
		return false;
	// The records go before a confirmed save, since the save may change this page's password.
	if (reply.ok || reply.wiring)
		await restoreRecords();
	const own = leftOut(await send("GET", "settings")).map(idOf);
	reply = reply.wiring ? await trySave() : reply;
	if (!reply.ok)
		throw new Error(`the settings were not saved: ${reply.message}`);
	missing.push(...absent.filter(key => ![...own, ...[...more, ...changes].map(idOf), "web listen"].includes(idOf(key)))
		.map(key => `${nameOf(key)} is not taken from a file. ${whereToEnter(key)}`));
	host.saved(request.changes);
	return true;
}

async function takeBack() {
	/** @type {string[]} */
	const missing = [];
	$("#backup-holds").hidden = true;
	offer("#backup", true, false);
	say("restoring");
	try {
		if (inspected?.config)
			say(await takeSettings(inspected.config, missing) ? `the file is taken back${missing.length ? ", except for what is listed below" : ""}` : "the settings and the records are not changed");
		else
			await restoreRecords().then(() => say("the backup is restored"));
	} catch (error) {
		$("#backup-holds").hidden = false;
		say(reason(error));
	}
	offer("#backup", true);
	$("#backup-missing").replaceChildren(...missing.map(text => make("li", "notice warning", text)));
	$("#backup-result").scrollIntoView({ block: "center" });
}

/** @param {Host} given */
export const hostTransfer = given => host = given;

/**
 * @param {Form} form
 * @param {Cabinet} cabinet
 */
export function drawTransfer(form, cabinet) {
	const names = leftOut(form).map(nameOf);
	setText($("#not-offered"), `It leaves out passwords, URLs, key files and sounds in other folders, so note those yourself${names.length ? `: ${names.join(", ")}` : ""}.`);
	setText($("#version"), `This card has version ${cabinet.status.setup.version}. To update, download the file, write the new image, and give it the file.`);
	refresh($("#last-restore"), cabinet.status.history_tag, "last-restore", drawLastRestore);
}

onClick("#download-all", () => download(makeCabinetFile));
onClick("#download-records", () => download(() => fetchFile("backup")));
// Over plain HTTP, Chrome blocks a download that ends in .ini. The cabinet also reads this name.
onClick("#download-config", () => download(() => fetchFile("simon.ini", "simon.ini.txt")));
onClick("#restore", takeBack);
onClick("#last-restore button", undoRestore);
picker.addEventListener("change", async () => {
	const [file] = picker.files ?? [];
	if (!file)
		return;
	$("#backup-holds").hidden = true;
	$("#backup-missing").replaceChildren();
	say(`reading ${file.name}`);
	await inspect(file).catch(error => say(reason(error)));
	picker.value = "";
});
