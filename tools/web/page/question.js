/** Asks before a command that cannot be undone. Safari 15 has no dialog element. */
import { command } from "./api.js";
import { $, onClick, setText } from "./dom.js";

/** The second half of a double tap comes within this time, and must hit nothing. */
const DOUBLE_TAP_MS = 400;

/** @type {?{commands: (string | (() => void))[], about: string, opener: Element | null, openedAt: number}} */
let open = null;
let shieldTimer = 0;

export const isAsking = () => open !== null;

/**
 * Closes the question, if there is one.
 * @param {string} [about] Closes it only if it has this subject.
 */
export function withdraw(about) {
	if (!open || (about && about !== open.about))
		return;
	$("#question").hidden = true;
	shieldTimer = setTimeout(() => $("#shield").hidden = true, DOUBLE_TAP_MS);
	if (open.opener instanceof HTMLElement)
		open.opener.focus({ preventScroll: true });
	open = null;
}

/**
 * @param {object} question
 * @param {string} question.text
 * @param {string} question.effect
 * @param {string} question.yes
 * @param {string} [question.about] Its subject, for withdraw().
 * @param {...(string | (() => void))} commands Each is sent or called only if the one before was carried out.
 */
export function ask({ text, effect, yes, about = "game" }, ...commands) {
	open = { commands, about, opener: document.activeElement, openedAt: performance.now() };
	setText($("#asked"), text);
	setText($("#effect"), effect);
	setText($("#confirm"), yes);
	clearTimeout(shieldTimer);
	$("#shield").hidden = $("#question").hidden = false;
	$("#cancel").focus();
}

/** @param {Event} event */
const isSecondTap = event => event instanceof MouseEvent && event.detail > 0 &&
	event.timeStamp - (open?.openedAt ?? 0) < DOUBLE_TAP_MS;

onClick("#cancel", event => isSecondTap(event) || withdraw());
onClick("#confirm", async event => {
	if (isSecondTap(event))
		return;
	const commands = open?.commands ?? [];
	withdraw();
	for (const text of commands) {
		if (typeof text === "function")
			text();
		else if (!await command(text, event))
			break;
	}
});

document.addEventListener("keydown", event => {
	if (open && event.key === "Escape")
		withdraw();
	if (open && event.key === "Tab") {
		event.preventDefault();
		$(document.activeElement === $("#cancel") ? "#confirm" : "#cancel").focus();
	}
});
