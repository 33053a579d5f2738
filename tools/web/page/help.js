/** The help for each key. It comes from the source of simon.ini(5), so it is written only once. */
import { timeout } from "./api.js";

/** By section and key, as in "pad name". @type {Map<string, string>} */
const texts = new Map();

/** @param {string} text */
const withoutMarkup = text => text.replace(/(^|[^\w\\])_([^_]+)_/g, "$1$2").replace(/[*\\]/g, "").replace(/\s+/g, " ").trim();

export async function loadHelp() {
	if (texts.size)
		return;
	const page = await (await fetch("simon.ini.5.scd", { signal: timeout(30000) })).text();
	for (const part of page.split("\n## [").slice(1)) {
		const section = part.split(/[ \]]/)[0];
		for (const [, key, text] of part.matchAll(/^\*(\w+)\*.*\n((?:\t.*\n)+)/gm))
			texts.set(`${section} ${key}`, withoutMarkup(text));
	}
}

/**
 * @param {string} section
 * @param {string} key
 * @returns {string}
 */
export function helpFor(section, key) {
	const text = texts.get(`${section.split(" ")[0]} ${key.replace(/^on_.*/, "on_")}`) ?? "";
	const [, how, other] = text.match(/^As (in|for) (\w+)\.$/) ?? [];
	if (!other)
		return text;
	return how === "in" ? helpFor(other, key) : helpFor(section, other);
}
