/** A bar chart whose figures can be read by touch, by mouse, by keyboard and by a screen reader. */
import { changed, make, setText } from "./dom.js";

/** @typedef {{value: number, tick: string, text: string, marked?: boolean}} Bar */

const MOST_TICKS = 8;

/**
 * @param {HTMLElement} chart
 * @param {string} name
 * @param {Bar[]} bars
 */
export function drawChart(chart, name, bars) {
	if (!changed(chart, [name, bars]))
		return;
	const most = Math.max(0, ...bars.map(bar => bar.value));
	const every = bars.length <= 12 ? 1 : Math.ceil(bars.length / MOST_TICKS);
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

	/** @param {PointerEvent} event */
	function point(event) {
		const { left, width } = plot.getBoundingClientRect();
		choose(Math.floor((event.clientX - left) / width * bars.length));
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
		choose(target);
	});
	chart.replaceChildren(...bars.length ? [reading, plot] : [make("p", "quiet", "There is nothing to show yet.")]);
	if (bars.length)
		choose(bars.findIndex(bar => bars.some(each => each.marked) ? bar.marked : bar.value === most));
	if (hadFocus)
		plot.focus({ preventScroll: true });
}
