/** Shows the questions with which the cabinet finds or tries its wiring. The cabinet asks them. */
import { send } from "./api.js";
import { capital, changed, make, makeButton, stored } from "./dom.js";
import { makeHeader } from "./header.js";

/** @import { Change, HeaderPin } from "./types.js" */
/** @typedef {{text: string, kind: string, default?: string, otherwise?: string, choices?: string[], gpios?: number[], most?: number}} Question */
/** @typedef {{changes: Change[], problems: string[]}} Result */

const POLL_MS = 250;
const STOPPED = "The cabinet has stopped, and has let go of the pins. It does that when a game begins, "
	+ "and when it has not heard from this page for 15 seconds.";

/** Counts the calls of interview() and endInterview(), so that an earlier one knows that it is over. */
let runs = 0;

/** The id outlasts a reload, but no other tab has it. */
const running = {
	get: () => stored.get("interview", "session"),
	/** @param {string} id */
	set: id => stored.set("interview", id, "session"),
};

export const isInterviewing = () => Boolean(running.get());

export async function endInterview() {
	const id = running.get();
	runs++;
	running.set("");
	if (id)
		await send("DELETE", `interview/${id}`);
}

/**
 * @param {Question} question
 * @param {HeaderPin[]} pins
 * @param {(answer: string) => void} answer
 */
function makePinChoice({ gpios = [], most = 1 }, pins, answer) {
	/** @type {Map<string, HTMLElement>} */
	const picked = new Map();
	const done = Object.assign(makeButton("None", () => answer([...picked.keys()].join(", "))), { className: "primary" });
	const header = makeHeader(pins, pin => !gpios.some(gpio => pin.name === `GPIO${gpio}`) ? null : button => {
		if (!picked.delete(pin.name) && picked.size < most)
			picked.set(pin.name, button);
		button.setAttribute("aria-pressed", `${picked.has(pin.name)}`);
		done.textContent = picked.size ? `Go on with ${[...picked.keys()].join(", ")}` : "None";
	});
	return [header, make("div", "buttons sticky", done)];
}

/**
 * @param {Question} question
 * @param {HeaderPin[]} pins
 * @param {boolean} isVirtual
 * @param {(answer: string) => void} answer
 */
function makeControls(question, pins, isVirtual, answer) {
	/** @param {string[]} words */
	const buttons = words => make("div", "buttons", ...words.map(word => makeButton(capital(word), () => answer(word))));
	if (question.kind === "pins")
		return makePinChoice(question, pins, answer);
	if (question.kind === "number")
		return [buttons(Array.from({ length: (question.most ?? 2) - 1 }, (_, index) => `${index + 2}`))];
	if (question.kind !== "press")
		return [buttons(question.kind === "confirm" ? ["yes", "no"] : question.choices ?? [])];
	return [
		question.otherwise ? makeButton(capital(question.otherwise), () => answer("")) : "",
		...isVirtual ? [make("p", "quiet", "This cabinet is a trial one. Tap a pin to press the button on it."),
			makeHeader(pins, pin => pin.name.startsWith("GPIO") ? () => answer(pin.name) : null)] : [],
	];
}

/**
 * Runs an interview in `holder`, or goes on with the one that this tab has begun.
 * Resolves to its result, to the reason why there is none, or to null after endInterview().
 * @param {HTMLElement} holder
 * @param {string} task
 * @param {HeaderPin[]} header
 * @param {boolean} isVirtual
 * @returns {Promise<Result | string | null>}
 */
export async function interview(holder, task, header, isVirtual) {
	const run = ++runs, pins = header.slice(0, 40).map(pin => ({ ...pin, use: "" })), notes = make("p", "quiet"), body = make("div", "stack");
	notes.setAttribute("role", "status");
	holder.replaceChildren(notes, body);
	if (!running.get()) {
		const begun = await send("POST", "interview", { task });
		if (begun.ok && run !== runs)
			send("DELETE", `interview/${begun.id}`);
		if (!begun.ok || run !== runs)
			return run === runs ? `${capital(begun.message)}.` : null;
		running.set(`${begun.id}`);
	}
	const path = `interview/${running.get()}`;
	for (; ; await new Promise(resolve => setTimeout(resolve, POLL_MS))) {
		const screen = await send("GET", path, undefined, 3000);
		if (run !== runs)
			return null;
		// A reply with no `error` did not come from the cabinet, so the network may yet come back.
		if (screen.ok ? screen.result || !screen.running : screen.error) {
			running.set("");
			return screen.result ?? [...screen.notes?.slice(-1) ?? [], STOPPED].join(" ");
		}
		if (screen.ok && changed(notes, screen.notes))
			notes.textContent = screen.notes.join(" ");
		if (!screen.ok || !changed(body, [screen.step, screen.question]))
			continue;
		/** @param {string} answer */
		const answer = answer => send("POST", path, { step: screen.step, answer }, 3000);
		body.replaceChildren(make("h3", "", screen.question?.text ?? "One moment."),
			...screen.question ? makeControls(screen.question, pins, isVirtual, answer) : []);
		holder.scrollIntoView({ block: "start" });
	}
}
