/**
 * Keeps the page connected. It asks for the status once a second, which finds a silent cut and its
 * end quickly, and keeps one stream of frames open. A hidden page does neither, because a browser
 * has only six connections to one server.
 */
import { cabinetTime, noteTime, request, session, timeout } from "./api.js";
import { stored } from "./dom.js";
import { SILENCE_MS, messages } from "./stream.js";
import { Timeline } from "./timeline.js";
import { fetchLanguage, player } from "./words.js";

/** @import { Cabinet, Frame, Happening, Status } from "./types.js" */

const POLL_MS = 1000;
const ANSWER_MS = 3000;
const NOTICEABLE_MS = 250;
const SLOW_ANSWER_MS = 600;
const NO_ANSWER = "the cabinet does not answer; check its power and the network";
export const CHANGED = "The cabinet's secret has changed. Enter the new one.";

/**
 * @typedef {object} Listener
 * @property {(cabinet: Cabinet, events: Happening[], delayed: boolean) => void} live
 * @property {(why: string) => void} lost
 * @property {(why: string) => void} locked
 */

/** @type {Listener} */
let listener;
/** @type {?Status} */
let status = null;
/** @type {?Cabinet} */
let cabinet = null;
/** @type {?AbortController} */
let stream = null;
/** The secrets to try if the present one is refused. @type {string[]} */
let fallbacks = [];
let locked = false, refusal = "";
/** When a frame was last drawn noticeably late, and whether the last status took long to come. */
let lateAt = -Infinity, wasSlow = false;
/** Polls are numbered, and the answer to one that has been overtaken is dropped. */
let asked = 0, answered = 0;

const isDelayed = () => wasSlow || performance.now() - lateAt < POLL_MS;

function closeStream() {
	stream?.abort();
	stream = cabinet = null;
}

/** @param {string} why */
function lose(why) {
	closeStream();
	listener.lost(why);
}

/**
 * @param {Frame} frame
 * @param {Happening[]} events
 */
function show(frame, events) {
	if (!status)
		return;
	cabinet = { readOnly: Boolean(frame.read_only), links: Boolean(frame.links), linkNames: frame.link_names ?? [],
		admin: Boolean(frame.admin), hasAdmin: Boolean(frame.has_admin), awaitsSetup: Boolean(frame.awaits_setup), ...cabinet, frame, status };
	if (frame.event === "frame" && cabinetTime(performance.now()) - frame.time / 1000 > NOTICEABLE_MS)
		lateAt = performance.now();
	listener.live(cabinet, events, isDelayed());
}

/** @param {AbortSignal} signal */
async function loadLanguage(signal) {
	player.language = await fetchLanguage(navigator.languages, signal);
}

async function follow() {
	const abort = stream = new AbortController(), timeline = new Timeline(show);
	let watchdog = setTimeout(() => abort.abort(), ANSWER_MS), why = "the connection was closed";
	/** @type {Happening[]} */
	const events = [];
	/** @type {?Frame} */
	let last = null;
	const onData = () => {
		clearTimeout(watchdog);
		watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
	};

	abort.signal.addEventListener("abort", () => timeline.stop());
	try {
		const [response] = await Promise.all([request("events?frames=1", { signal: abort.signal }), loadLanguage(abort.signal)]);
		if (!response.ok || !response.body)
			why = (await response.json()).message;
		for await (const message of response.ok && response.body ? messages(response.body, onData) : []) {
			if (abort.signal.aborted)
				break;
			if (message.pads)
				timeline.add(last = message, events.splice(0));
			else if (message.event === "warning" && last)
				timeline.add({ ...last, event: "warning", warnings: message.warnings }, []);
			else
				events.push(message);
			if (message.event === "config")
				poll();
		}
	} catch {
		why = NO_ANSWER;
		abort.abort();
	}
	clearTimeout(watchdog);
	if (stream === abort)
		lose(why);
}

function secretRefused() {
	closeStream();
	if (session.secret === stored.get("secret"))
		stored.set("secret", "");
	if (fallbacks.length)
		return signIn(fallbacks, refusal);
	signOut(session.secret ? refusal : "");
}

async function poll() {
	if (locked || document.hidden)
		return;
	const number = ++asked, askedAt = performance.now();
	let code = 0, reply = null;
	try {
		const response = await request("status", { signal: timeout(ANSWER_MS) });
		code = response.status;
		reply = await response.json();
	} catch {
		// There is no reply.
	}
	if (number < answered)
		return;
	answered = number;
	if (code === 401)
		return secretRefused();
	if (!reply?.ok)
		return lose(reply?.message ?? NO_ANSWER);
	wasSlow = performance.now() - askedAt > SLOW_ANSWER_MS;
	noteTime(reply.time, reply.run_id !== status?.run_id);
	status = /** @type {Status} */ (reply);
	if (refusal !== CHANGED)
		stored.set("secret", session.secret);
	fallbacks = [];
	refusal = CHANGED;
	if (!stream)
		follow();
	else if (cabinet)
		listener.live(cabinet = { ...cabinet, status }, [], isDelayed());
}

/** Forgets the stream, and every answer that is still on its way. */
function hangUp() {
	answered = ++asked;
	closeStream();
}

/**
 * Tries each secret in turn. Only one that works is stored.
 * @param {string[]} secrets
 * @param {string} ifRefused What to say if none works.
 */
export function signIn(secrets, ifRefused) {
	hangUp();
	// A header cannot carry a control character.
	const usable = secrets.filter(secret => secret).map(secret => secret.replace(/\p{Cc}/gu, "?"));
	[session.secret = "", ...fallbacks] = new Set(usable);
	refusal = ifRefused;
	locked = false;
	poll();
}

/** @param {string} why */
export function signOut(why) {
	hangUp();
	session.secret = "";
	locked = true;
	listener.locked(why);
}

/** @param {Listener} given */
export function connect(given) {
	listener = given;
	setInterval(poll, POLL_MS);
	document.addEventListener("visibilitychange", () => {
		if (locked)
			return;
		hangUp();
		listener.lost("");
		poll();
	});
}
