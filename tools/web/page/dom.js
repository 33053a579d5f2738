/** Small helpers for the page's elements. Text from the cabinet never becomes markup. */

let remarkTimer = 0;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
	const element = document.querySelector(selector);
	if (!(element instanceof type))
		throw new Error(`the page has no ${selector}`);
	return element;
}

/** @param {string} selector */
export const $ = selector => find(selector, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
	const element = document.createElement(tag);
	if (className)
		element.className = className;
	element.append(...children);
	return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function makeSvg(tag, attributes) {
	const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
	for (const [name, value] of Object.entries(attributes))
		element.setAttribute(name, value);
	return element;
}

/**
 * @param {string} label
 * @param {(event: Event) => void} action
 */
export function makeButton(label, action) {
	const button = make("button", "", label);
	button.addEventListener("click", action);
	return button;
}

/**
 * Leaves text that is right already, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
	if (element.textContent !== text)
		element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Returns whether `source` differs from that of the last call for this element.
 * @param {Element} element
 * @param {unknown} source
 */
export function changed(element, source) {
	const before = sources.get(element);
	sources.set(element, JSON.stringify(source));
	return before !== sources.get(element);
}

/**
 * Makes the children again only when `source` has changed, so that focus and touches survive.
 * @param {Element} element
 * @param {unknown} source
 * @param {() => (Element | string)[]} children
 */
export function setChildren(element, source, children) {
	if (changed(element, source))
		element.replaceChildren(...children());
}

/**
 * Fills a list of figures. Each is a name, a value and perhaps a note; false ones are left out.
 * @param {Element} list
 * @param {(false | string[])[]} figures
 */
export function setFigures(list, figures) {
	setChildren(list, figures, () => figures.filter(each => each !== false).map(([name, value, note]) =>
		make("div", "", make("dt", "", name), make("dd", "", value, note ? make("small", "", note) : ""))));
}

/**
 * Fills a menu, and hides it if there is nothing to choose.
 * @param {HTMLSelectElement} menu
 * @param {string[]} values
 * @param {(value: string) => string} [label]
 */
export function setOptions(menu, values, label = capital) {
	const chosen = menu.value;
	setChildren(menu, [values, values.map(label)], () => values.map(value => new Option(label(value), value, false, value === chosen)));
	menu.hidden = values.length < 2;
}

/**
 * @param {string} selector
 * @param {boolean} shown
 * @param {boolean} [enabled]
 */
export function offer(selector, shown, enabled = true) {
	$(selector).hidden = !shown;
	$(selector).toggleAttribute("disabled", !enabled);
}

/**
 * @param {string} selector
 * @param {(event: Event) => void} action
 */
export function onClick(selector, action) {
	$(selector).addEventListener("click", action);
}

/** @param {string} text */
export const capital = text => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Joins those parts that are text.
 * @param {unknown[]} parts
 * @param {string} [separator]
 */
export const join = (parts, separator = " · ") =>
	parts.filter(part => part && typeof part === "string").join(separator);

/**
 * Shows a short message for a few seconds.
 * @param {string} text
 */
export function remark(text) {
	setText($("#remark"), capital(text));
	clearTimeout(remarkTimer);
	remarkTimer = setTimeout(() => setText($("#remark"), ""), 2000 + 60 * text.length);
}

/** The choices that are in the page's address, so that they outlast a reload. */
export const address = {
	/** @param {string} key */
	get: key => new URLSearchParams(location.search).get(key),
	/** @param {Record<string, string>} values */
	set(values) {
		const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...values });
		history.replaceState(null, "", `?${query}`);
	},
};

/** @type {Map<string, string>} */
const unstored = new Map();

/** The browser's storage. Where it is forbidden, a value lasts only as long as the page. */
export const stored = {
	/**
	 * @param {string} key
	 * @param {"local" | "session"} [kind] A session is one tab.
	 */
	get(key, kind = "local") {
		try {
			return window[`${kind}Storage`].getItem(key) ?? "";
		} catch {
			return unstored.get(key) ?? "";
		}
	},
	/**
	 * @param {string} key
	 * @param {string} value
	 * @param {"local" | "session"} [kind]
	 */
	set(key, value, kind = "local") {
		try {
			window[`${kind}Storage`].setItem(key, value);
		} catch {
			unstored.set(key, value);
		}
	},
};
