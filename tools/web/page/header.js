/** A picture of the Pi's 40-pin header, on which pins may be picked. */
import { make, makeButton } from "./dom.js";

/** @import { HeaderPin } from "./types.js" */

const HEADER_PINS = 40;
/** Each note is shown if some pin's use has those words. */
const NOTES = {
	"button": "A button closes to ground. Pins take only 3.3 V, so drive each lamp through a transistor.",
	"(high": "A button marked high closes to 3.3 V.",
	"NC)": "NC is normally closed.",
	"(low)": "An output marked low is active while it is at 0 V.",
	"coin_accept": "Never wire coin_accept straight to the acceptor: it needs a driver, such as a ULN2803.",
};

/** @param {HeaderPin} pin */
const useOf = pin => pin.use.replace(/^\[(controls|outputs)] |[[\]]/g, "");

/**
 * @param {HeaderPin[]} pins From pin 1 on. Those after the 40th are on expanders or USB encoders.
 * @param {(pin: HeaderPin) => ?((button: HTMLElement) => void)} [actionOf] Gives null for a pin that cannot be picked.
 */
export function makeHeader(pins, actionOf) {
	const list = make("div", "header-pins", ...pins.slice(0, HEADER_PINS).map((pin, index) => {
		const action = actionOf?.(pin);
		const cell = action ? Object.assign(makeButton("", () => action(cell)), { type: "button" }) : make("div", "");
		cell.className = pin.name.startsWith("GPIO") ? "" : pin.name === "ground" ? "ground" : "power";
		cell.classList.toggle("used", Boolean(pin.use));
		cell.append(make("i", "", `${index + 1}`), make("span", "", pin.use ? make("b", "", useOf(pin)) : "", pin.name));
		return cell;
	}));
	const notes = Object.entries(NOTES).filter(([words]) => pins.some(pin => pin.use.includes(words))).map(([, note]) => note);
	return make("figure", "header", make("figcaption", "quiet", ["Pin 1 is at the end nearest the SD card, on the inner row.", ...notes].join(" ")),
		list, make("ul", "", ...pins.slice(HEADER_PINS).map(pin => make("li", "", `${pin.name}: ${useOf(pin)}`))));
}
