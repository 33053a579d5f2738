/** The sentences that players read. They come from the cabinet's language files. */

/** @typedef {Record<string, string | number>} Values */

export class Language {
	/** @param {{code: string, sentences: Record<string, string>}} reply */
	constructor({ code, sentences }) {
		this.code = code;
		this.sentences = sentences;
		this.plurals = new Intl.PluralRules(code);
	}

	/**
	 * Returns the sentence with each {name} filled in, or "" if there is no such id.
	 * @param {string} id
	 * @param {Values} [values]
	 */
	say(id, values = {}) {
		const isOne = this.plurals.select(Number(values.count)) === "one";
		const sentence = (isOne && this.sentences[`${id}_one`]) || this.sentences[id.replace(/ /g, "_")] || "";
		return sentence.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
	}
}

/**
 * Fetches the first of these languages that the cabinet has, or else English.
 * @param {readonly string[]} wanted
 * @param {AbortSignal} signal
 */
export async function fetchLanguage(wanted, signal) {
	const response = await fetch(`api/language?wanted=${encodeURIComponent(wanted.join())}`, { signal });
	const reply = await response.json();
	if (!reply.ok)
		throw new Error(reply.message);
	return new Language(reply);
}

/** The language of the Play view. The connection sets it before anything is drawn. */
export const player = { language: new Language({ code: "en", sentences: {} }) };

/**
 * @param {string} id
 * @param {Values} [values]
 */
export const say = (id, values) => player.language.say(id, values);
