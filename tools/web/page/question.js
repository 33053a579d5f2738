/** Asks before a command that cannot be undone. Safari 15 has no dialog element. */
import { command, onlyIf } from "./api.js";
import { $, onClick, setText } from "./dom.js";

/** @import { Frame } from "./types.js" */

/** The second half of a double tap comes within this time and distance, and must hit nothing. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 40;

/** @type {?{commands: (string | (() => void))[], about: (keyof Frame)[], frame: Frame, opener: Element | null}} */
let open = null;
/** @type {Frame} */
let newest;
let shieldTimer = 0, lastTap = { at: -Infinity, x: 0, y: 0 };

export const isAsking = () => open !== null;

/** Closes the question, if there is one. */
export function withdraw() {
	if (!open)
		return;
	$("#question").hidden = true;
	shieldTimer = setTimeout(() => $("#shield").hidden = true, DOUBLE_TAP_MS);
	if (open.opener instanceof HTMLElement)
		open.opener.focus({ preventScroll: true });
	open = null;
}

/**
 * Closes the question if what it is about has changed.
 * @param {Frame} frame
 */
export function followQuestion(frame) {
	newest = frame;
	if (open?.about.some(name => frame[name] !== open?.frame[name]))
		withdraw();
}

/**
 * @param {object} question
 * @param {string} question.text
 * @param {string} question.effect
 * @param {string} question.yes
 * @param {string} [question.no]
 * @param {(keyof Frame)[]} [question.about] The answer holds only while these fields stay as they are.
 * @param {...(string | (() => void))} commands Each is sent or called only if the one before was carried out.
 */
export function ask({ text, effect, yes, no = "Cancel", about = [] }, ...commands) {
	open = { commands, about, frame: newest, opener: document.activeElement };
	setText($("#asked"), text);
	setText($("#effect"), effect);
	setText($("#confirm"), yes);
	setText($("#cancel"), no);
	clearTimeout(shieldTimer);
	$("#shield").hidden = $("#question").hidden = false;
	$("#cancel").focus();
}

onClick("#cancel", withdraw);
onClick("#confirm", async () => {
	if (!open)
		return;
	const { commands, about, frame } = open;
	withdraw();
	for (const [index, text] of commands.entries()) {
		if (typeof text === "function")
			text();
		else if (!await command(index ? text : onlyIf(frame, about, text)))
			break;
	}
});

// A double tap on a button is one action, except where quick taps are the normal use.
document.addEventListener("click", event => {
	if (!event.detail || !(event.target instanceof Element) || !event.target.closest("button") || event.target.closest("#pads, #stepper, nav, .pad-keys, .header"))
		return;
	const tap = { at: performance.now(), x: event.clientX, y: event.clientY };
	if (tap.at - lastTap.at < DOUBLE_TAP_MS && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS) {
		event.stopPropagation();
		event.preventDefault();
	} else {
		lastTap = tap;
	}
}, true);

document.addEventListener("keydown", event => {
	if (open && event.key === "Escape")
		withdraw();
	if (open && event.key === "Tab") {
		event.preventDefault();
		$(document.activeElement === $("#cancel") ? "#confirm" : "#cancel").focus();
	}
});
