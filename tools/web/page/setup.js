/** The set-up of a cabinet that has no simon.ini: one question on each screen, and one save at the end. */
import { get, reason, send, session } from "./api.js";
import { saveWhatFits } from "./cabinet-file.js";
import { CHANGED, signIn } from "./connection.js";
import { $, capital, make, makeButton, onClick, remark, setText, stored } from "./dom.js";
import { makeHeader } from "./header.js";
import { endInterview, interview } from "./interview.js";
import { boxOf, padKeys } from "./pickers.js";
import { hostTransfer } from "./transfer.js";

/** @import { Cabinet, Change, HeaderPin, View } from "./types.js" */

const KINDS = { home: "A home", museum: "A museum", room: "An escape room", arcade: "An arcade" };
const COLORS = ["green", "red", "yellow", "blue"];

/** The answers outlast a reload. The passwords do not, since they are not stored. */
const answers = { screens: ["begin"], kind: "home", name: "", price: "2", sequence: "", task: "", wiring: /** @type {Change[]} */ ([]),
	...JSON.parse(stored.get("setup", "session") || "{}") };
const passwords = { secret: "", admin_secret: "" };
/** @type {?Record<string, {game: string, changes: Change[], header: HeaderPin[]}>} */
let kinds = null;
let isVirtual = false, isOpen = false, visits = 0, clockProblem = "";
const transfer = $("#transfer"), body = $("#setup-body");

/** @type {(section: string, key: string, value: string) => Change} */
const change = (section, key, value) => ({ section, key, value, was: null });
const secretChanges = () => Object.entries(passwords).map(([key, value]) => change("web", key, value));
/** @param {string} text */
const complain = text => setText($("#setup-problem"), text && `${capital(text.replace(/\.$/, ""))}.`);
const remember = () => stored.set("setup", JSON.stringify(answers), "session");
/** @type {(label: string, action: () => void) => HTMLElement} */
const primary = (label, action) => Object.assign(makeButton(label, action), { className: "primary" });

/**
 * @param {string} title
 * @param {(Element | string)[]} children
 */
function show(title, ...children) {
	setText($("#setup h2"), title);
	body.replaceChildren(...children);
}

/** Goes to a screen, or back with "". @param {string} screen */
async function go(screen) {
	await endInterview();
	answers.screens = screen ? [...answers.screens, screen] : answers.screens.slice(0, -1);
	draw();
}

/**
 * @param {string} label
 * @param {Record<string, any>} holder
 * @param {string} key
 * @param {object} [properties]
 */
function makeEntry(label, holder, key, properties = {}) {
	const input = Object.assign(make("input", ""), { id: `setup-${key}`, value: holder[key], autocomplete: "off", ...properties });
	input.addEventListener("input", () => {
		holder[key] = input.value.trim();
		remember();
	});
	return { input, field: make("div", "field", Object.assign(make("label", "", label), { htmlFor: input.id }), input) };
}

/** @param {() => void} done */
function makePasswords(done) {
	const plain = { autocapitalize: "none", spellcheck: false };
	return [make("p", "", "Staff and tablets will know the hotspot's password, so choose two more, of at least 8 characters. Write them down."),
		makeEntry("Password for staff: it opens all but Settings", passwords, "secret", plain).field,
		makeEntry("Password for Settings", passwords, "admin_secret", plain).field,
		primary("Go on", () => {
			const all = [passwords.secret, passwords.admin_secret];
			if (all.some(each => each.length < 8) || new Set([...all, session.secret]).size < 3)
				return complain("each needs at least 8 characters, and must differ from the other and from the hotspot's");
			done();
		})];
}

async function setClock() {
	const reply = await send("POST", "clock", { time: Math.round(Date.now() / 1000) });
	clockProblem = reply.ok || isVirtual ? "" : ` The clock was not set: ${reply.message}. Settings can set it later.`;
}

/** @param {string} text */
function finish(text) {
	stored.set("setup", "", "session");
	signIn([passwords.admin_secret, session.secret], CHANGED);
	remark(text + clockProblem);
}

function allChanges() {
	const steps = answers.sequence.split(/[\s,]+/).filter(Boolean).length;
	const game = kinds?.[answers.kind].game ?? "";
	const hasStart = !answers.wiring.some((/** @type {Change} */ each) => each.key === "start" && each.value === "none");
	return [...answers.wiring, change("cabinet", "name", answers.name),
		change("hours", "timezone", Intl.DateTimeFormat().resolvedOptions().timeZone),
		...answers.kind === "arcade" ? [change("cabinet", "coins_per_game", answers.price), change("cabinet", "pad_starts", hasStart ? "no" : "yes")] : [],
		...answers.kind === "room" ? [change(game, "sequence", answers.sequence), change(game, "steps", `${steps}`)] : [],
		...answers.kind === "home" ? [] : secretChanges()];
}

const afterSequence = () => go(answers.kind === "home" ? "save" : "passwords");

/** @type {Record<string, () => unknown>} */
const SCREENS = {
	begin: () => show("What is this card for?", primary("A new cabinet", () => go("kind")), makeButton("A new card for an old cabinet", () => go("old"))),

	old() {
		const holder = make("div", "stack");
		show("Give it the old cabinet's file", transfer, holder);
		hostTransfer({
			async more(needsSecrets) {
				await setClock();
				return !needsSecrets ? [] : new Promise(resolve => {
					$("#setup-back").addEventListener("click", () => resolve(null), { once: true });
					holder.replaceChildren(...makePasswords(() => {
						holder.replaceChildren();
						complain("");
						resolve(secretChanges());
					}));
					holder.scrollIntoView();
				});
			},
			saved: () => finish("The cabinet is set up. Settings lists anything that is missing, under For a new card."),
		});
	},

	kind: () => show("Where will it stand?", ...Object.entries(KINDS).map(([kind, label]) => makeButton(label, () => {
		answers.kind = kind;
		go("name");
	}))),

	name: () => show("What is it called?", makeEntry("Its name", answers, "name", { maxLength: 32 }).field,
		answers.kind === "arcade" ? makeEntry("The price of a game, in coin pulses", answers, "price", { type: "number", min: 0 }).field : "",
		primary("Go on", () => answers.name ? go("wired") : complain("type a name first"))),

	wired() {
		/** @param {string} task */
		const choose = task => {
			answers.task = task;
			go("questions");
		};
		show("How is it wired?", makeHeader(kinds?.[answers.kind].header ?? []), make("div", "buttons sticky",
			makeButton("Find out for me", () => choose("find")), primary("As in this picture", () => choose(answers.kind))));
	},

	async questions() {
		const holder = make("div", "stack"), pictured = kinds?.[answers.task]?.changes ?? [];
		/** @param {Change[]} found */
		const goOn = found => {
			answers.wiring = [...pictured, ...found];
			// Going back leads to the picture, and does not begin the questions again.
			answers.screens.pop();
			return answers.kind === "room" ? go("sequence") : afterSequence();
		};
		show(answers.task === "find" ? "Finding the wiring" : "Does it work?", holder);
		const result = await interview(holder, answers.task, kinds?.home.header ?? [], isVirtual);
		if (typeof result === "string")
			show("That did not finish", make("p", "", result), primary("Begin again", draw));
		else if (result?.problems.length)
			show("Some parts do not work yet", ...result.problems.map(text => make("p", "notice warning", text)),
				make("p", "", "Switch off before you move a wire."), primary("Try again", draw), makeButton("Go on as it is", () => goOn(result.changes)));
		else if (result)
			goOn(result.changes);
	},

	sequence() {
		const pads = Number(answers.wiring.filter((/** @type {Change} */ each) => each.key === "pads").pop()?.value ?? 4);
		const { input, field } = makeEntry("The sequence", answers, "sequence");
		show("Tap the sequence that solves it", make("p", "", "Each round adds one pad of it."),
			...padKeys(boxOf(input, ""), Array.from({ length: pads }, (_, pad) => COLORS[pad] ?? "gray")), field,
			primary("Go on", () => answers.sequence ? afterSequence() : complain("tap at least one pad")));
	},

	passwords: () => show("Two more passwords", ...makePasswords(() => go("save"))),

	async save() {
		const visit = visits, missing = /** @type {string[]} */ ([]);
		if (answers.kind !== "home" && !passwords.secret)
			return go("");
		show("Checking");
		const request = { revision: (await send("GET", "settings/state")).revision ?? 0, kind: answers.kind, changes: allChanges(), confirmed: false };
		const trySave = () => saveWhatFits(request, missing, each => each.key === "timezone");
		const checked = await trySave();
		if (visit !== visits)
			return;
		if (!checked.wiring) {
			show("That cannot be saved", primary("Check again", draw));
			return complain(checked.message);
		}
		const button = primary("Save and play", async () => {
			button.toggleAttribute("disabled", request.confirmed = true);
			await setClock();
			const reply = await trySave();
			button.toggleAttribute("disabled", reply.ok);
			return reply.ok ? finish(`${answers.name} is ready to play.`) : complain(reply.message);
		});
		const warnings = [...missing, ...checked.warnings.map((/** @type {{message: string}} */ each) => `${capital(each.message)}.`)];
		show(`${answers.name} will use this wiring`, ...warnings.map(text => make("p", "notice warning", text)),
			answers.task === "find" ? make("p", "", "A relay or a ticket dispenser is added afterwards, under Settings and Wiring.") : "",
			makeHeader(checked.header), make("div", "buttons sticky", button));
	},
};

function draw() {
	visits++;
	remember();
	complain("");
	$("#upkeep").append(transfer);
	$("#setup-back").hidden = answers.screens.length < 2;
	$("main").scrollTop = 0;
	SCREENS[answers.screens[answers.screens.length - 1]]();
}

/** @type {View} */
export const setup = {
	name: "setup",
	/** @param {Cabinet} cabinet */
	async draw(cabinet) {
		isVirtual = cabinet.status.setup.virtual;
		if (isOpen)
			return;
		isOpen = true;
		try {
			kinds = (await get("kinds")).kinds;
			draw();
		} catch (error) {
			complain(reason(error));
			setTimeout(() => isOpen = false, 1000);
		}
	},
	follow(cabinet) {
		if (!cabinet.awaitsSetup && !$("#upkeep").contains(transfer))
			$("#upkeep").append(transfer);
	},
};

onClick("#setup-back", () => go(""));
