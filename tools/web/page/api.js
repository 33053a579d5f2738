/** Requests to the cabinet. A command is carried out within 2 s of its touch, or never. */
import { changed, make, remark } from "./dom.js";

/** @import { Frame } from "./types.js" */
/** @typedef {{ok: boolean, error?: string, message?: string, obstacle?: string}} Reply */

const COMMAND_MS = 2000;
const RETRY_MS = 1000;
const EXPIRED = "That was held up for too long, so it was not carried out. Try again.";
const NO_ANSWER = "No answer. Unless the cabinet has done that already, it never will. Check its state.";

export const session = { secret: "" };

/**
 * The cabinet's clock minus this page's, in milliseconds, from the last few replies. Each is too
 * low by the time that its reply took, so a deadline can come early but never late.
 * @type {number[]}
 */
let offsets = [];
/** Commands go one at a time, so that quick presses arrive in their order. */
let sending = Promise.resolve(true);

/**
 * @param {number} microseconds The cabinet's time, in a reply that has just come.
 * @param {boolean} restarted
 */
export function noteTime(microseconds, restarted) {
	offsets = [...restarted ? [] : offsets.slice(-4), microseconds / 1000 - performance.now()];
}

/** @param {number} pageTime */
export const cabinetTime = pageTime => pageTime + Math.max(...offsets);

/** @param {number} milliseconds */
export function timeout(milliseconds) {
	const abort = new AbortController();
	setTimeout(() => abort.abort(), milliseconds);
	return abort.signal;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export function request(path, options = {}) {
	const bytes = String.fromCharCode(...new TextEncoder().encode(session.secret));
	// Without no-store, a browser makes a request wait for an earlier one to the same address.
	return fetch(`api/${path}`, { ...options, cache: "no-store", headers: bytes ? { Authorization: `Bearer ${bytes}` } : {} });
}

/**
 * Fetches a whole answer. On failure, throws an error whose message can be shown.
 * @param {string} path
 * @param {string} [name] For the file, unless the cabinet gives one.
 */
export async function fetchFile(path, name = "") {
	let response, blob;
	try {
		response = await request(path, { signal: timeout(30000) });
		blob = await response.blob();
	} catch {
		throw new Error("the cabinet did not send all of it; try again");
	}
	const given = response.headers.get("Content-Disposition")?.split("''")[1];
	if (response.ok)
		return new File([blob], given ? decodeURIComponent(given) : name, { type: blob.type });
	throw new Error(blob.type === "application/json" ? JSON.parse(await blob.text()).message
		: `the answer was HTTP ${response.status}; try again`);
}

/** @param {string} path */
export const get = async path => JSON.parse(await (await fetchFile(path)).text());

/** The newest fetch for each element. @type {WeakMap<Element, Promise<unknown>>} */
const fetches = new WeakMap();

/**
 * Fetches what an element shows, whenever `source` has changed. After a failure, a later call tries again.
 * @param {Element} element
 * @param {unknown} source
 * @param {string} path
 * @param {(answer: any, problem: string) => void} draw The answer is null if there is a problem.
 */
export async function refresh(element, source, path, draw) {
	if (!changed(element, source))
		return;
	const fetched = get(path).then(answer => [answer, ""], error => [null, reason(error)]);
	fetches.set(element, fetched);
	const [answer, problem] = await fetched;
	if (fetches.get(element) !== fetched)
		return;
	if (problem)
		setTimeout(() => changed(element, null), RETRY_MS);
	draw(answer, problem);
}

/**
 * Sends a change, which may be slow, and resolves to its reply.
 * @param {string} method
 * @param {string} path
 * @param {Blob | object} [content]
 * @param {number} [milliseconds]
 */
export async function send(method, path, content, milliseconds = content instanceof Blob ? 900000 : 130000) {
	try {
		const body = content instanceof Blob ? content : JSON.stringify(content);
		return await (await request(path, { method, body, signal: timeout(milliseconds) })).json();
	} catch {
		return { ok: false, message: "no answer came, so it is not known whether that was done; check it when the page is connected" };
	}
}

/** @param {unknown} error */
export const reason = error => error instanceof Error ? error.message : String(error);

/** A spreadsheet whose decimal sign is a comma needs semicolons between columns. */
const usesSemicolons = () => (0.5).toLocaleString(navigator.language).includes(",");

/** @param {File} file */
export function save(file) {
	const href = URL.createObjectURL(file);
	Object.assign(make("a", ""), { href, download: file.name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * @param {string} path
 * @param {Record<string, string>} query
 */
export async function download(path, query) {
	try {
		save(await fetchFile(`${path}?${new URLSearchParams({ ...query, csv: usesSemicolons() ? "semicolon" : "comma" })}`));
	} catch (error) {
		remark(`The download failed: ${reason(error)}`);
	}
}

/**
 * @param {string} text
 * @param {number} deadline On the page's clock.
 * @param {string} body
 * @returns {Promise<Reply>}
 */
async function post(text, deadline, body) {
	const left = deadline - performance.now();
	if (left <= 0)
		return { ok: false, error: "expired", message: EXPIRED };
	try {
		// keepalive lets the command of a page that is being closed still leave.
		const response = await request("command", { method: "POST", body, signal: timeout(left + 1000), keepalive: text === "interrupt" });
		return await response.json();
	} catch {
		return { ok: false, message: NO_ANSWER };
	}
}

/**
 * Sends a command, and shows the reason if it fails. Resolves to whether it was carried out.
 * @param {string} text
 * @param {(reply: Reply) => string | undefined} [reword] Gives other words for a refusal.
 */
export function command(text, reword) {
	// The deadline counts from the touch or key that is being handled. iOS may give its time as 0.
	const deadline = (window.event?.timeStamp || performance.now()) + COMMAND_MS;
	const body = `by ${Math.max(0, Math.floor(1000 * cabinetTime(deadline)))} ${text}`;
	sending = sending.then(async () => {
		const reply = await post(text, deadline, body);
		if (!reply.ok)
			remark(reword?.(reply) ?? reply.message ?? NO_ANSWER);
		return reply.ok;
	});
	return sending;
}

/**
 * Returns a command that the cabinet refuses if one of these fields is no longer as in the frame.
 * @param {Frame} frame
 * @param {(keyof Frame)[]} fields
 * @param {string} text
 */
export function onlyIf(frame, fields, text) {
	const tests = fields.filter(name => frame[name] !== null).map(name => `${name}=${frame[name]}`);
	return tests.length ? `if ${tests.join()} ${text}` : text;
}
