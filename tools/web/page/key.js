/** What show_key gives a game master: the answer, what the team has pressed, and whether it is right. */
import { inProgress, isOwnName } from "./cabinet.js";
import { $, make, setChildren, setText } from "./dom.js";

/** @import { Frame } from "./types.js" */

/**
 * @param {Frame} frame
 * @param {number} number
 */
function padName(frame, number) {
	const name = frame.pads[number - 1]?.name ?? "";
	return isOwnName(name) ? `pad ${number} (${name})` : `pad ${number}`;
}

/** @param {Frame} frame */
export function drawKey(frame) {
	const { answer = [], entered = [] } = frame;
	const isTrying = ["response", "between"].includes(frame.phase) && entered.length === frame.progress;
	const firstWrong = isTrying ? entered.findIndex((pad, step) => step < answer.length && pad !== answer[step]) : -1;
	const done = firstWrong >= 0 ? firstWrong : isTrying ? entered.length : 0;
	const next = inProgress(frame) && firstWrong < 0 ? done : -1;
	const verdict = firstWrong >= 0 ? "wrong" : isTrying ? "right so far" : frame.last_mistake?.cause;

	setText($("#next-pad"), answer[next] ? `Next: ${padName(frame, answer[next])}` : inProgress(frame) ? frame.prompt : "");
	setText($("#entered"), entered.length && verdict ? `Pressed ${entered.join(", ")}: ${verdict}` : "");
	setChildren($("#key"), [answer, done, next], () => answer.map((pad, step) => {
		const item = make("li", step < done ? "done" : "", `${pad}`);
		item.setAttribute("aria-current", step === next ? "step" : "false");
		return item;
	}));
}
