/** The Operate view: the cabinet's state, a game master's controls, and its health. */
import { command, onlyIf, refresh, session } from "./api.js";
import { asPrice, inProgress, isArcade, isRoom, obstacles, wouldResume } from "./cabinet.js";
import { $, capital, changed, count, find, join, make, makeButton, offer, onClick, remark, setChildren, setText } from "./dom.js";
import { drawKey } from "./key.js";
import { drawMoney } from "./money.js";
import { ask } from "./question.js";

/** @import { Cabinet, Frame, Top, Trouble, View } from "./types.js" */

const POWER = "switch the cabinet off and on";
/**
 * What someone with no shell can do about each code. The cabinet's own message has the rest.
 * @type {Record<string, string>}
 */
const FIRST_AID = {
	E1: "Correct it under Settings, or put the SD card in a computer and correct simon.ini.",
	E2: `Check the plugs of the buttons and lamps, then ${POWER}.`,
	E3: "Check the plug of the sound card. The game can be played without sound.",
	E4: "Check the wires of the display and the lights. This clears by itself when they work.",
	E5: "Press and release the button a few times.",
	E6: `Note the credits and tickets owed, then ${POWER}. If this comes back, replace the SD card.`,
	E7: "If you pay by hand, correct the tickets owed first.",
};

const volume = find("#volume", HTMLInputElement);
/** @type {Cabinet} */
let shown;
/** @type {Frame} */
let frame;
let linksWanted = false;

/** @param {number} seconds */
const asClock = seconds => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

/**
 * Returns the one thing to know, and the class that gives it its colour.
 * @param {Cabinet} cabinet
 */
function headline(cabinet) {
	const room = isRoom(cabinet), blocking = obstacles(frame).find(each => each.forOperator);
	if (frame.win_output_lost)
		return [frame.won ? "Solved, but the lock could not be driven" : "The lock cannot be driven", "blocked"];
	if (room && frame.won)
		return ["Solved", "good"];
	if (blocking)
		return [blocking.title, "blocked"];
	if (inProgress(frame))
		return [frame.round ? `${room ? "Stage" : "Round"} ${frame.round} of ${frame.rounds}` : "Players are joining", ""];
	if (frame.obstacles.includes("no credit"))
		return ["Waiting for a coin", ""];
	return [room ? "Armed" : "Ready to play", ""];
}

/** @param {Cabinet} cabinet */
function describeHours({ status: { today } }) {
	const [date, time] = (frame.opens_at ?? frame.closes_at ?? "").split(" ");
	if (!["open", "closed"].includes(frame.hours))
		return `The opening hours are not kept: ${frame.hours}`;
	if (!date)
		return `The opening hours do not ${frame.obstacles.includes("asleep") ? "open" : "close"} it within a year`;
	const day = new Date(date).toLocaleDateString("en", { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" });
	return `${frame.opens_at ? "Opens" : "Closes"} ${date === today ? "today" : `on ${day}`} at ${time}`;
}

/** @param {Cabinet} cabinet */
function drawHeadline(cabinet) {
	const [title, mood] = headline(cabinet), room = isRoom(cabinet), { result, last_mistake: mistake } = frame;
	setText($("#state"), title);
	$("#headline").className = `card ${mood} ${room ? "is-room" : ""}`;
	drawKey(frame);
	setText($("#facts"), join([
		frame.games.length > 1 && capital(frame.game),
		inProgress(frame) && frame.game_preset !== frame.preset && `This game is played as ${frame.game_preset}`,
		frame.preset_until && `The preset ${frame.preset} ends at ${frame.preset_until.split(" ")[1]}`,
		frame.phase === "response" && frame.round && `${frame.progress} of ${frame.length} answered`,
		frame.phase === "playback" && "The series is being played",
		frame.started_at !== null && `Playing for ${asClock((Math.max(frame.time, cabinet.status.time) - frame.started_at) / 1e6)}`,
		result?.seconds && `The last game took ${asClock(result.seconds)}`,
		inProgress(frame) && mistake && `The last try was ${mistake.cause}`,
		frame.hints && `Hints: ${frame.hints}`,
		frame.resume_round && !inProgress(frame) && `The next game resumes at stage ${frame.resume_round}`,
		room && frame.won === null && "Whether it is solved is not known yet",
		room && cabinet.status.setup.win_output && !frame.win_output_lost && `Win output ${frame.win_output ? "on" : "off"}`,
		!room && !inProgress(frame) && frame.last_score !== null && `Last score: ${frame.last_score}`,
		frame.hours !== "none" && describeHours(cabinet),
	]));
	setChildren($("#obstacles"), [frame.obstacles, cabinet.readOnly, room], () =>
		obstacles(frame).filter(each => each.forOperator).map(({ forOperator, wayOut }) => {
			// A room has its own Enable and Reset.
			const offered = wayOut && !cabinet.readOnly && !(room && ["enable", "reset"].includes(wayOut[1]));
			return make("li", "notice", make("span", "", forOperator),
				offered ? makeButton(wayOut[0], () => command(wayOut[1])) : "");
		}));
}

/** @param {Cabinet} cabinet */
function drawPresets(cabinet) {
	const { coins_per_game: price, preset, presets, preset_until: until } = frame, normal = cabinet.status.setup.normal_price;
	$("#price").hidden = price === normal || preset === "normal";
	setText($("#price"), `${price ? `A game costs ${asPrice(cabinet, price)},` : "Play is free"} under the preset ${preset}, until ` +
		`${until?.split(" ")[1] ?? "another is chosen"}. Normally it costs ${asPrice(cabinet, normal)}.`);
	$("#preset-row").hidden = !presets.length;
	setChildren($("#preset-row"), presets, () => presets.map(name => makeButton(capital(name), () => command(`preset ${name}`))));
	[...$("#preset-row").children].forEach((button, index) => {
		button.setAttribute("aria-pressed", `${presets[index] === preset}`);
		button.toggleAttribute("disabled", cabinet.readOnly);
	});
}

/** @param {Cabinet} cabinet */
function drawControls(cabinet) {
	$("#read-only").hidden = !cabinet.readOnly;
	$("#room").hidden = cabinet.readOnly || !isRoom(cabinet);
	$("#cabinet-card").hidden = cabinet.readOnly;
	offer("#enable", true, frame.enabled === false);
	offer("#hint", true, frame.accepts.includes("hint"));
	offer("#skip", true, frame.accepts.includes("skip"));
	offer("#solve", true, !frame.won || cabinet.status.setup.pulses);
	offer("#disable", true, frame.enabled === true);
	offer("#sleep", true, !frame.obstacles.includes("asleep"));
	offer("#interrupt", true, inProgress(frame));
	$("#stay-open").hidden = !["open", "closed"].includes(frame.hours);
	// Only a change at the cabinet moves the slider, so a frame cannot pull it from under a finger.
	if (changed(volume, frame.volume))
		showVolume(frame.volume);
}

/** @param {number} percent */
function showVolume(percent) {
	volume.value = `${percent}`;
	setText($("#level"), `${percent}%`);
}

/** @param {Cabinet} cabinet */
function drawHealth({ status: { devices }, readOnly }) {
	/** @param {string} kind */
	const notice = kind => (/** @type {Trouble} */ { code, message }) => make("li", `notice ${kind}`,
		make("span", "", make("b", "", `${capital(kind)} ${code}: `), `${message}.`, make("small", "", FIRST_AID[code] ?? "")),
		code === "E7" && !readOnly ? makeButton("Try the dispenser again", () => command("retry-tickets")) : "");
	setChildren($("#troubles"), [frame.faults, frame.warnings, readOnly], () =>
		[...frame.faults.map(notice("fault")), ...frame.warnings.map(notice("warning"))]);
	const present = devices.filter(({ state }) => state !== "off").map(({ name, state, detail }) => ({ name, state, detail }));
	setChildren($("#devices"), present, () => present.map(({ name, state, detail }) =>
		make("li", "", make("b", "", capital(name)), make("span", `state ${state}`, state), make("small", "", capital(detail)))));
}

/** @param {Cabinet} cabinet */
function drawTop({ status, readOnly }) {
	offer("#clear-top", !readOnly);
	refresh($("#top"), [status.history_tag, frame.game, frame.preset, frame.records], "top", (/** @type {?Top} */ top) => {
		// The other games and presets may have lists to clear.
		$("#top").hidden = !top || !(top.ever.length || frame.presets.length || frame.games.length > 1);
		setText($("#top h2"), join(["Top ten", frame.games.length > 1 && top?.game, top?.preset !== "normal" && top?.preset]));
		$("#top ol").replaceChildren(...(top?.ever ?? []).map(({ score, mistakes, seconds, time }) => make("li", "", make("b", "", `${score}`),
			make("span", "quiet", mistakes === null ? "from an earlier version" : join([count(mistakes, "mistake"), asClock(seconds ?? 0), time?.split(" ")[0]])))));
	});
}

/** @param {string} name */
function makeLink(name) {
	const field = make("input", ""), label = make("label", "", name === "solved" ? "Solved?" : capital(name));
	label.htmlFor = field.id = `link-${name}`;
	field.readOnly = true;
	field.value = new URL(`link/${encodeURIComponent(session.secret)}/${encodeURIComponent(name)}`, location.href).href;
	// The Clipboard API is not available over plain HTTP.
	const button = makeButton("Copy", () => {
		field.select();
		remark(document.execCommand("copy") ? "Copied." : "The link is selected. Copy it with your browser's menu.");
	});
	button.setAttribute("aria-label", `Copy the link ${name}`);
	return make("div", "row", label, field, button);
}

/** @param {Cabinet} cabinet */
function drawLinks(cabinet) {
	$("#links").hidden = cabinet.readOnly || !(cabinet.links || isRoom(cabinet));
	setText($("#links-note"), !cabinet.links ? "Links are off. To use them, set links = yes and a secret under [web], in Settings or in simon.ini."
		: cabinet.admin ? "A link holds the secret that you signed in with. To copy the links, sign in with the operators' secret."
			: "Each link holds the secret, so keep it from players.");
	offer("#show-links", cabinet.links && !cabinet.admin && !linksWanted);
	setChildren($("#link-list"), [linksWanted, session.secret, frame.presets], () => linksWanted && !cabinet.admin
		? [...cabinet.linkNames, ...frame.presets.map(name => `preset-${name.replace(/ /g, "-")}`)].map(makeLink) : []);
}

/** @type {View} */
export const operate = {
	name: "operate",
	draw(cabinet) {
		({ frame } = shown = cabinet);
		drawHeadline(cabinet);
		drawPresets(cabinet);
		drawControls(cabinet);
		drawHealth(cabinet);
		drawTop(cabinet);
		drawLinks(cabinet);
		$("#money").hidden = !isArcade(cabinet);
		if (isArcade(cabinet))
			drawMoney(cabinet);
	},
	leave: () => linksWanted = false,
};

/**
 * Sends a command that would end a game. If one is being played, asks first.
 * @param {string} text
 * @param {string} yes
 */
function endGameBy(text, yes) {
	const effect = wouldResume(shown, text) ? "It will resume at this stage, unless the cabinet is reset." : "Its progress will be lost.";
	if (inProgress(frame))
		ask({ text: "End the game that is being played?", effect, yes, about: ["game_id"] }, text);
	else
		command(onlyIf(frame, ["game_id"], text));
}

onClick("#show-links", () => {
	linksWanted = true;
	drawLinks(shown);
});
onClick("#clear-top", () => ask({ text: "Clear the top tens?", yes: "Clear them",
	effect: "The best scores of every game and preset begin again. Reports stay as they are." }, "top clear"));
onClick("#enable", () => command("enable"));
onClick("#hint", () => command("hint"));
onClick("#solve", () => ask(frame.won
	? { text: "Open the lock again?", effect: "The win output gives one more pulse.", yes: "Yes, open it", about: ["game_id"] }
	: { text: "Solve the puzzle?", effect: "The team wins at once.", yes: "Yes, solve", about: ["game_id", "enabled"] }, "solve"));
onClick("#skip", () => {
	if ((frame.round || frame.resume_round || 1) === frame.rounds)
		ask({ text: "Skip the last stage?", effect: "That solves the puzzle.", yes: "Yes, solve", about: ["game_id", "round"] }, "skip");
	else
		command(onlyIf(frame, ["game_id", "round", "resume_round"], "skip"));
});
onClick("#interrupt", () => endGameBy("interrupt", "Yes, end it"));
onClick("#reset", () => {
	if (frame.resume_round && !inProgress(frame))
		ask({ text: "Reset the room?", effect: `The team loses its place at stage ${frame.resume_round}.`, yes: "Yes, reset", about: ["game_id"] }, "reset");
	else
		endGameBy("reset", "Yes, reset");
});
for (const [text, until] of [["disable", "enabled"], ["sleep", "woken"]]) {
	onClick(`#${text}`, () => {
		if (inProgress(frame) || isRoom(shown))
			endGameBy(text, `Yes, ${text}`);
		else
			ask({ text: "Stop all play?", effect: `The cabinet stays dark until it is ${until}.`, yes: `Yes, ${text}`, about: ["game_id"] }, text);
	});
}

$("#stay-open").addEventListener("submit", event => {
	event.preventDefault();
	command(`wake until ${find("#until", HTMLInputElement).value}`);
});

volume.addEventListener("input", () => showVolume(volume.valueAsNumber));
volume.addEventListener("change", async () => {
	if (!await command(`volume ${volume.value}`))
		showVolume(frame.volume);
});
