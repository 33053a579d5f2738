/** The pads of the Play view: how they look, and how fingers and keys press them. */
import { command } from "./api.js";
import { inProgress } from "./cabinet.js";
import { $, make, makeSvg, remark, setChildren, setText } from "./dom.js";
import { isAsking } from "./question.js";
import { DEFAULT_NAMES, forPlayer, padLabel, padName } from "./story.js";
import { say } from "./words.js";

/** @import { Cabinet, Frame, Happening } from "./types.js" */

/** Keys go by position. These letters have the same place on QWERTY, QWERTZ and AZERTY keyboards. */
const KEYS = "1234567890ERTUIO";
/** The outline of each of DEFAULT_NAMES. */
const SHAPES = [
	"M12 2a10 10 0 1 0 .01 0",
	"M12 2l11 19H1",
	"M3 3h18v18H3",
	"M12 1l3 8h8l-6 5 2 9-7-5-7 5 2-9-6-5h8",
	"M12 0l10 12-10 12L2 12",
	"M12 22L3 12a5.5 5.5 0 0 1 9-7 5.5 5.5 0 0 1 9 7",
	"M15 2a10.5 10.5 0 1 0 7 15A9 9 0 0 1 15 2",
	"M12 0l2.5 6 6-2.5-2.5 6 6 2.5-6 2.5 2.5 6-6-2.5-2.5 6-2.5-6-6 2.5 2.5-6-6-2.5 6-2.5-2.5-6 6 2.5",
	"M9 2h6v7h7v6h-7v7H9v-7H2V9h7",
	"M12 2a10 10 0 1 0 .01 0zM12 7a5 5 0 1 1-.01 0",
	"M12 1l10 11h-6v10H8V12H2",
	"M0 9q6-9 12 0t12 0v7q-6 9-12 0T0 16",
	"M2 22C0 8 8 2 22 2c0 14-6 22-20 20",
	"M12 1c9 0 5 13 11 18h-8a3 3 0 0 1-6 0H1C7 14 3 1 12 1",
	"M12 10h12v8h-4v-4h-8a6 6 0 1 1 0-4",
	"M1 5l6 7 5-9 5 9 6-7-2 16H3",
];

/** The pads that are down, by the finger or key that holds each. @type {Map<number | string, {pad: number, counts: boolean}>} */
const held = new Map();
/** @type {?Cabinet} */
let shown = null;
let onChange = () => {};

/** @param {() => void} redraw Is called when a pad goes down or up. */
export const whenHeldChanges = redraw => onChange = redraw;

/** Returns the numbers of the held pads whose press counts, the newest last. */
export const heldPads = () => [...held.values()].filter(each => each.counts).map(each => each.pad);

/**
 * @param {Frame} frame
 * @param {number} pad
 */
const isOut = (frame, pad) => inProgress(frame) && frame.round > 0 && frame.players?.includes(pad) === false;

/**
 * @param {number} pad
 * @param {?(number | string)} holder
 */
async function press(pad, holder) {
	if (!shown || shown.readOnly)
		return;
	if (isOut(shown.frame, pad))
		return remark(say("wait_for_next", { pad: padName(shown.frame, pad) }));
	const hold = { pad, counts: shown.frame.phase === "response" };
	const isEarly = inProgress(shown.frame) && !hold.counts;
	const sent = command(`tap ${pad}`, reply => isEarly && reply.error === "ignored" ? say("wait_for_turn") : forPlayer(reply));
	if (holder !== null)
		held.set(holder, hold);
	onChange();
	if (!await sent) {
		hold.counts = false;
		onChange();
	}
}

/** @param {number | string} holder */
function release(holder) {
	if (held.delete(holder))
		onChange();
}

/**
 * @param {string} name
 * @param {number} index
 */
function makePad(name, index) {
	const shape = makeSvg("svg", { "viewBox": "0 0 24 24", "aria-hidden": "true" });
	const pad = make("button", "", shape, make("span", "", make("b", "", `${index + 1}`), " ", padLabel(name)));
	const outline = SHAPES[DEFAULT_NAMES.indexOf(name.toLowerCase())] ?? SHAPES[index];
	shape.append(makeSvg("path", { d: `${outline}z` }));
	if (KEYS[index] !== `${index + 1}`)
		pad.append(" ", make("kbd", "", KEYS[index]));
	pad.setAttribute("aria-keyshortcuts", KEYS[index]);
	// Between games only a click presses, so that a finger can scroll the page from a pad.
	let pressedAlready = false;
	pad.addEventListener("pointerdown", event => {
		pressedAlready = event.button === 0 && shown !== null && inProgress(shown.frame);
		if (pressedAlready)
			press(index + 1, event.pointerId);
	});
	pad.addEventListener("keydown", () => pressedAlready = false);
	pad.addEventListener("click", () => {
		if (!pressedAlready)
			press(index + 1, null);
		pressedAlready = false;
	});
	return pad;
}

/**
 * A held pad stays lit only while the cabinet has nothing of its own to show.
 * @param {Frame} frame
 * @param {Happening[]} events
 */
export function followPads(frame, events) {
	for (const hold of held.values()) {
		hold.counts ||= events.some(({ event, pad }) => event === "press" && pad === hold.pad);
		hold.counts &&= !frame.failed && ["response", "between"].includes(frame.phase);
	}
}

/** @param {Cabinet} cabinet */
export function drawPads(cabinet) {
	const { frame } = shown = cabinet, names = frame.pads.map(pad => pad.name), field = $("#pads");
	const lit = frame.pads.flatMap((pad, index) => pad.lit ? [index + 1] : []);
	field.style.setProperty("--columns", `${Math.ceil(Math.sqrt(names.length))}`);
	field.classList.toggle("resting", !inProgress(frame));
	setChildren(field, [names, say("pad_names")], () => names.map(makePad));
	field.querySelectorAll("button").forEach((button, index) => {
		const { color, level } = frame.pads[index];
		// A little white is mixed in, since a pure blue can hardly be seen on the dark field.
		const channels = [1, 3, 5].map(at => Math.round(40 + 0.84 * parseInt(color.slice(at, at + 2), 16)));
		button.style.setProperty("--rgb", channels.join());
		button.classList.toggle("lit", lit.includes(index + 1) || heldPads().includes(index + 1));
		button.classList.toggle("glowing", level > 0);
		button.classList.toggle("out", isOut(frame, index + 1));
		button.setAttribute("aria-disabled", `${cabinet.readOnly || isOut(frame, index + 1)}`);
	});
	setText($("#spoken"), ["playback", "mistake"].includes(frame.phase)
		? lit.map(pad => padName(frame, pad)).join(", ") : "");
}

export function leavePads() {
	shown = null;
	held.clear();
}

document.addEventListener("keydown", event => {
	const pad = KEYS.indexOf(/^(?:Digit|Numpad|Key)(.)$/.exec(event.code)?.[1] ?? "none") + 1;
	const typing = event.target instanceof Element && event.target.closest("input, select");
	if (pad && pad <= (shown?.frame.pads.length ?? 0) && !typing && !isAsking() &&
	    !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) {
		event.preventDefault();
		press(pad, event.code);
	}
});
document.addEventListener("keyup", event => release(event.code));
document.addEventListener("pointerup", event => release(event.pointerId));
document.addEventListener("pointercancel", event => release(event.pointerId));
addEventListener("blur", () => [...held.keys()].forEach(release));
$("#pads").addEventListener("contextmenu", event => event.preventDefault());
