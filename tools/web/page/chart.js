/** A bar chart whose figures can be read by touch, by mouse, by keyboard and by a screen reader. */
import { changed, make, setText } from "./dom.js";

/** @typedef {{value: number, tick: string, text: string, marked?: boolean}} Bar */

/** The characters of all ticks together that fit on a phone. */
const TICK_ROOM = 48;

/** The bar that the reader has chosen, which stays when the figures change. @type {WeakMap<Element, {subject: string, index: number}>} */
const choices = new WeakMap();

/**
 * @param {HTMLElement} chart
 * @param {string} name
 * @param {Bar[]} bars
 */
export function drawChart(chart, name, bars) {
	if (!changed(chart, [name, bars]))
		return;
	const most = Math.max(0, ...bars.map(bar => bar.value));
	const every = Math.ceil(bars.length * (1 + Math.max(0, ...bars.map(bar => bar.tick.length))) / TICK_ROOM);
	const subject = `${name} ${bars[0]?.text.split("·")[0]}`, kept = choices.get(chart);
	const reading = make("p", "reading"), hadFocus = chart.contains(document.activeElement);
	const plot = make("div", "plot", ...bars.map((bar, index) => {
		const fill = make("i", bar.value ? "" : "empty");
		fill.style.height = `${100 * bar.value / (most || 1)}%`;
		return make("div", "", fill, make("small", "", index % every ? "" : bar.tick));
	}));
	let chosen = 0;

	/** @param {number} index */
	function choose(index) {
		chosen = Math.max(0, Math.min(index, bars.length - 1));
		[...plot.children].forEach((bar, each) => bar.classList.toggle("chosen", each === chosen));
		setText(reading, bars[chosen].text);
		plot.setAttribute("aria-valuenow", `${chosen}`);
		plot.setAttribute("aria-valuetext", bars[chosen].text);
	}

	/** @param {number} index */
	function pick(index) {
		choose(index);
		choices.set(chart, { subject, index: chosen });
	}

	/** @param {PointerEvent} event */
	function point(event) {
		const { left, width } = plot.getBoundingClientRect();
		pick(Math.floor((event.clientX - left) / width * bars.length));
	}

	const attributes = { "role": "slider", "tabindex": "0", "aria-label": name, "aria-valuemin": "0", "aria-valuemax": `${bars.length - 1}` };
	Object.entries(attributes).forEach(([key, value]) => plot.setAttribute(key, value));
	plot.addEventListener("pointerdown", point);
	plot.addEventListener("pointermove", point);
	plot.addEventListener("keydown", event => {
		const target = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: bars.length }[event.key];
		if (target === undefined)
			return;
		event.preventDefault();
		pick(target);
	});
	chart.dataset.name = name;
	chart.replaceChildren(...bars.length ? [reading, plot] : [make("p", "quiet", "There is nothing to show yet.")]);
	if (bars.length)
		choose(kept?.subject === subject ? kept.index : bars.findIndex(bar => bars.some(each => each.marked) ? bar.marked : bar.value === most));
	if (hadFocus)
		plot.focus({ preventScroll: true });
}
