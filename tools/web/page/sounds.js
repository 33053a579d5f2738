/** The cabinet's sound files: adding, hearing, assigning and deleting them. */
import { send } from "./api.js";
import { $, capital, find, make, makeButton, setText } from "./dom.js";
import { idOf, layoutOf } from "./fields.js";
import { ask } from "./question.js";
import { asWave } from "./wave.js";

/** @import { Editor, Field, Form } from "./types.js" */

const LIMIT = 20 << 20;
const PLAYABLE = /\.(wav|flac|ogg|mp3)$/i;
const picker = find("#upload", HTMLInputElement);

/** @param {string} text */
function say(text) {
	setText($("#sound-result"), `${capital(text.replace(/\.$/, ""))}.`);
	$("#sound-result").scrollIntoView({ block: "nearest" });
}

/** @param {string} name */
const pathOf = name => `sounds/${encodeURIComponent(name)}`;
/** @param {Field} field */
const useOf = field => field.section === "sounds" ? field.key : field.section;

/**
 * The bytes are read at once, since Android often cannot send a file that was picked from a cloud drive.
 * @param {File} file
 */
const readSound = async file => PLAYABLE.test(file.name) ? new File([await file.arrayBuffer()], file.name) : asWave(file);

/**
 * @param {File} file
 * @param {Editor} editor
 */
async function upload(file, editor) {
	say(`sending ${file.name}`);
	const sent = await readSound(file).catch(() => null);
	if (!sent)
		return say(`this browser cannot read ${file.name} as a sound; save it as WAV or MP3 in another program`);
	const reply = await send("PUT", pathOf(sent.name), sent);
	await editor.reload();
	say(reply.ok ? `added ${reply.name}${reply.name === sent.name ? "" : `, since there is a ${sent.name} already`}` : reply.message);
}

/**
 * @param {string} name
 * @param {Field[]} uses
 * @param {Editor} editor
 */
function makeRow(name, uses, editor) {
	const current = uses.filter(field => field.value?.split("/").pop() === name).map(useOf);
	const menu = make("select", "", new Option("Use for", ""), ...uses.map(field => new Option(capital(useOf(field)), idOf(field))));
	menu.setAttribute("aria-label", `Use ${name} for`);
	menu.addEventListener("change", async () => {
		const field = uses.find(each => idOf(each) === menu.value);
		if (field)
			say(await editor.saveOne(idOf(field), name) || `saved ${name} as the sound for ${useOf(field)}`);
	});
	const hear = makeButton("Hear", async () => {
		const reply = await send("POST", `hear/${encodeURIComponent(name)}`);
		say(reply.ok ? `the cabinet will play ${name} in a moment` : reply.message);
	});
	const remove = makeButton("Delete", () => ask({ text: `Delete ${name}?`, effect: "It cannot be brought back.", yes: "Delete it" }, async () => {
		const reply = await send("DELETE", pathOf(name));
		await editor.reload();
		say(reply.ok ? `deleted ${name}` : reply.message);
	}));
	return make("li", "", make("b", "", name, make("small", "", current.length ? `Used for ${current.join(", ")}` : "Not used")), hear, menu, remove);
}

/**
 * @param {Form} form
 * @param {Editor} editor
 */
export function drawSounds(form, editor) {
	const { pads } = layoutOf(form);
	const all = form.fields.filter(field => field.type === "sound");
	const uses = [...all.filter(field => field.section === "sounds"), ...all.filter(field => field.section !== "sounds").slice(0, pads)];
	$("#sound-list").replaceChildren(...form.sounds.map(sound => sound.name).sort().map(name => makeRow(name, uses, editor)));
	picker.onchange = () => {
		const [file] = picker.files ?? [];
		if (!file)
			return;
		picker.value = "";
		if (file.size > LIMIT)
			say("that file is larger than 20 MB; shorten it, or save it as MP3");
		else
			upload(file, editor);
	};
}
