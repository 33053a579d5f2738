/** The one file for a new card. remote.md describes its format. */
import { fetchFile, get, send } from "./api.js";
import { idOf, nameOf } from "./fields.js";

/** @import { Change, Form } from "./types.js" */
/** @typedef {{simon_cabinet: number, left_out: {section: string, key: string}[], config: string, sounds: Record<string, string>, languages: Record<string, string>, records: string}} CabinetFile */

export const FILE_LIMIT = 400 << 20;
const VERSION = 1;

/** @param {Blob} blob @returns {Promise<string>} */
const toBase64 = blob => new Promise((resolve, reject) => {
	const reader = Object.assign(new FileReader(), { onerror: reject, onload: () => resolve(`${reader.result}`.split(",")[1] ?? "") });
	reader.readAsDataURL(blob);
});

/** @param {string} text */
function fromBase64(text) {
	const binary = atob(text), bytes = new Uint8Array(binary.length);
	for (let i = 0; i < binary.length; i++)
		bytes[i] = binary.charCodeAt(i);
	return new Blob([bytes]);
}

/** @type {(route: string, name: string) => string} */
const pathOf = (route, name) => `${route}/${encodeURIComponent(name)}`;

/**
 * @param {string} route
 * @param {string[]} names
 */
async function fetchAll(route, names) {
	const files = [];
	for (const name of names)
		files.push([name, await toBase64(await fetchFile(pathOf(route, name)))]);
	return Object.fromEntries(files);
}

/** Returns the keys whose values, or whose files, stay on this card. @param {Form} form */
export const leftOut = form => form.fields.filter(field => field.value === null || (field.key.endsWith("_file") && field.value)
	|| (field.type === "sound" && field.value && field.value !== "none" && !form.sounds.some(sound => sound.name === field.value?.split("/").pop())));

/** Fetches every part. On failure, throws an error whose message can be shown. */
export async function makeCabinetFile() {
	const form = /** @type {Form} */ (await get("settings")), records = await fetchFile("backup");
	/** @type {CabinetFile} */
	const whole = {
		simon_cabinet: VERSION,
		left_out: leftOut(form).map(({ section, key }) => ({ section, key })),
		config: await (await fetchFile("simon.ini")).text(),
		sounds: await fetchAll("sounds", form.sounds.map(sound => sound.name)),
		languages: await fetchAll("language-files", (await get("language-files")).files),
		records: await records.text(),
	};
	const file = new File([JSON.stringify(whole)], records.name.replace("simon-backup", "simon-cabinet"), { type: "application/json" });
	if (file.size > FILE_LIMIT)
		throw new Error("it would be larger than 400 MB; delete some sounds");
	return file;
}

/**
 * Returns the parts of a cabinet's file, a simon.ini or a backup. Throws an error whose message can be shown.
 * @param {Blob} file
 * @returns {Promise<{config?: Blob, records?: Blob, whole?: CabinetFile}>}
 */
export async function readParts(file) {
	const start = await file.slice(0, 200).text();
	if (!start.includes('"simon_cabinet"'))
		return /^\W{0,2}\s*\{/.test(start) ? { records: file } : { config: file };
	const whole = await file.text().then(JSON.parse).catch(() => null);
	if (whole?.simon_cabinet > VERSION)
		throw new Error("a newer version made that file; write the newest image to this card first");
	if (typeof whole?.config !== "string" || typeof whole.records !== "string" || !whole.sounds || !whole.languages || !Array.isArray(whole.left_out))
		throw new Error("that file is damaged or cut short; download it again");
	return { config: new Blob([whole.config]), records: new Blob([whole.records]), whole };
}

/**
 * Stores the sounds and the languages. Resolves to the name that each sound has on this card.
 * @param {CabinetFile} whole
 * @param {string[]} missing Gains a sentence for each file that is refused.
 */
export async function storeFiles(whole, missing) {
	/** @type {Map<string, string>} */
	const stored = new Map(), present = (/** @type {Form} */ (await get("settings"))).sounds;
	for (const [name, text] of Object.entries(whole.sounds)) {
		const blob = fromBase64(text), sameSize = await fetchAll("sounds", present.filter(sound => sound.size === blob.size).map(sound => sound.name));
		const same = sameSize[name] === text ? name : Object.keys(sameSize).find(other => sameSize[other] === text);
		const reply = same ? { ok: true, name: same } : await send("PUT", pathOf("sounds", name), blob);
		if (reply.ok)
			stored.set(name, reply.name);
		else
			missing.push(`The sound ${name}: ${reply.message}. Then add it under Sounds.`);
	}
	for (const [name, text] of Object.entries(whole.languages)) {
		const reply = await send("PUT", pathOf("language-files", name), fromBase64(text));
		if (!reply.ok)
			missing.push(`${name}: ${reply.message}.`);
	}
	return stored;
}

/** @param {{section: string, key: string}} key */
export const whereToEnter = ({ section, key }) => `In Settings, search for “${section} ${key}”.`;

/**
 * Saves the changes. Each that the cabinet refuses is taken out of the request, and the rest is tried again.
 * @param {{changes: Change[]}} request
 * @param {string[]} missing Gains a sentence for each that is refused.
 * @param {(change: Change) => boolean} mayDrop
 */
export async function saveWhatFits(request, missing, mayDrop) {
	for (;;) {
		const reply = await send("POST", "settings", request);
		const refusal = reply.problems?.find((/** @type {{error: boolean}} */ each) => each.error) ?? reply;
		const near = request.changes.filter(change => change.section === refusal.section && mayDrop(change));
		const exact = near.filter(change => idOf(change) === idOf(refusal)), dropped = exact.length ? exact : near;
		if (!dropped.length)
			return { ...reply, message: refusal.message, section: refusal.section, key: refusal.key };
		missing.push(...dropped.map(change => `${nameOf(change)} = ${change.value} was refused: ${refusal.message}. ${whereToEnter(change)}`));
		request.changes = request.changes.filter(change => !dropped.includes(change));
	}
}
