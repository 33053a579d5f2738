/** The phone's own controls for some keys. Each writes into the key's text box, which stays the value. */
import { make, makeButton } from "./dom.js";

/** @typedef {{get: () => string, set: (value: string) => void, follow: (draw: () => void) => void}} Box */

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/**
 * @param {string} type
 * @param {string} label
 * @param {object} [properties]
 */
function makeInput(type, label, properties = {}) {
	const input = Object.assign(make("input", ""), { type }, properties);
	input.setAttribute("aria-label", label);
	return input;
}

/** @type {(label: string, action: () => void) => HTMLElement} */
const makeKey = (label, action) => Object.assign(makeButton(label, action), { type: "button" });

/** @param {Box} box */
function volume(box) {
	const slider = makeInput("range", "Volume, from silent to loud", { min: 0, max: 100, step: 5 });
	slider.addEventListener("input", () => box.set(`${slider.value}%`));
	box.follow(() => slider.value = `${parseInt(box.get())}`);
	return [slider];
}

/** A shorter note is a faster game, so the slider has the negative of its length. @param {Box} box */
function speed(box) {
	const slider = makeInput("range", "Speed, from slow to fast", { min: -1200, max: -200, step: 50 });
	slider.addEventListener("input", () => box.set(`${-slider.value}ms`));
	box.follow(() => slider.value = `${-parseFloat(box.get()) * (/^[\d.]+\s*s/i.test(box.get()) ? 1000 : 1)}`);
	return ["Slow", slider, "Fast"];
}

/** @param {Box} box */
function hours(box) {
	const ends = [makeInput("time", "From"), makeInput("time", "Until")];
	ends.forEach(end => end.addEventListener("change", () => ends.every(each => each.value) && box.set(ends.map(each => each.value).join("-"))));
	box.follow(() => ends.forEach((end, index) => end.value = box.get().match(/^(\d\d:\d\d)-(\d\d:\d\d)$/)?.[index + 1] ?? ""));
	return [ends[0], "to", ends[1]];
}

/** @param {Box} box */
function dates(box) {
	const date = makeInput("date", "A day to add");
	/** @param {string} day */
	const add = day => date.value && box.set([...box.get() === "none" ? [] : [box.get()], day].join(", "));
	return [date, makeKey("Add once", () => add(date.value)),
		makeKey("Add for every year", () => add(`${MONTHS[Number(date.value.slice(5, 7)) - 1]} ${Number(date.value.slice(8))}`))];
}

/**
 * @param {Box} box
 * @param {string[]} colors Of the pads
 */
export function padKeys(box, colors) {
	const tapped = () => /^\d/.test(box.get()) ? box.get().split(/[\s,]+/).filter(Boolean) : [];
	const keys = colors.map((color, index) => {
		// A single pad above 10 needs a comma, or it would be read as two pads.
		const key = makeKey(`${index + 1}`, () => box.set([...tapped(), index + 1].join(", ").replace(/^\d\d$/, "$&,")));
		key.style.setProperty("--color", color);
		return key;
	});
	return [make("div", "pad-keys", ...keys, makeKey("Clear", () => box.set("")))];
}

/**
 * Makes a Box of a text input.
 * @param {HTMLInputElement} input
 * @param {string} otherwise Its value while it is empty.
 * @returns {Box}
 */
export const boxOf = (input, otherwise) => ({
	get: () => input.value.trim() || otherwise,
	set(value) {
		input.value = value;
		input.dispatchEvent(new Event("input", { bubbles: true }));
	},
	follow(draw) {
		input.addEventListener("input", draw);
		draw();
	},
});

/**
 * Returns the controls for a key, or none if it is only typed.
 * @param {string} key
 * @param {Box} box
 * @param {string[]} colors
 * @returns {(Element | string)[]}
 */
export function makePicker(key, box, colors) {
	if (/^(sequence|stage\d)$/.test(key))
		return padKeys(box, colors);
	if (/^(open|hours|\w+day)$/.test(key))
		return hours(box);
	/** @type {Record<string, (box: Box) => (Element | string)[]>} */
	const others = { volume, note_length: speed, closed_on: dates };
	return others[key]?.(box) ?? [];
}
