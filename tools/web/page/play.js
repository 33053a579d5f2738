/** The Play view. */
import { command, onlyIf, refresh } from "./api.js";
import { hasTrait, inProgress, wouldResume } from "./cabinet.js";
import { drawChart } from "./chart.js";
import { $, capital, changed, find, join, makeSvg, offer, onClick, remark, setChildren, setFigures, setOptions, setText, stored } from "./dom.js";
import { drawPads, followPads, heldPads, leavePads, whenHeldChanges } from "./pads.js";
import { ask } from "./question.js";
import { forPlayer, tell } from "./story.js";
import { allowSound, silence, sound } from "./tones.js";
import { player, say } from "./words.js";

/** @import { Cabinet, Frame, Stats, View } from "./types.js" */

const SEGMENTS = ["M6 0h20", "M31 5v19", "M31 34v19", "M6 58h20", "M1 34v19", "M1 5v19", "M6 29h20"];
const DIGIT_WIDTH = 46;

const menu = find("#game", HTMLSelectElement), presetMenu = find("#play-preset", HTMLSelectElement);
/** @type {?Cabinet} */
let shown = null;
/** "on", "off", or "" for the cabinet's default. */
let soundChoice = stored.get("sound");
let note = 0;

/** A real cabinet makes its own sound. */
const soundIsOn = () => soundChoice ? soundChoice === "on" : Boolean(shown?.status.setup.virtual);

/**
 * Some games keep their result on show, and do not accept Start until that is cleared.
 * @param {Cabinet} cabinet
 */
const keepsResult = cabinet => ["won", "lost"].includes(cabinet.frame.phase) && hasTrait(cabinet, "keeps result");

/** @param {Frame} frame */
function drawDigits({ digits, segments }) {
	const display = find("#digits", SVGElement);
	display.setAttribute("viewBox", `0 0 ${12 + DIGIT_WIDTH * segments.length} 76`);
	display.setAttribute("aria-label", say("digits", { digits: digits.trim() || say("nothing") }));
	setChildren(display, segments, () => segments.flatMap((bits, place) => SEGMENTS.map((d, bit) =>
		makeSvg("path", { d, transform: `translate(${13 + DIGIT_WIDTH * place} 9)`, class: bits >> bit & 1 ? "on" : "" }))));
}

/** @param {Cabinet} cabinet */
function drawControls(cabinet) {
	const { frame, status: { setup }, readOnly } = cabinet;
	/** @param {string} control */
	const accepts = control => frame.accepts.includes(control);
	$("#player").hidden = readOnly;
	const begins = $("#start").classList.toggle("primary", !inProgress(frame) || frame.waiting);
	setText($("#start"), say(begins ? "start" : "restart"));
	offer("#start", !accepts("next"), !frame.obstacles.length && (accepts("start") || keepsResult(cabinet)));
	offer("#next", accepts("next"));
	offer("#replay", accepts("replay"));
	offer("#play-hint", setup.virtual && hasTrait(cabinet, "no playback"), accepts("hint"));
	offer("#strict", accepts("strict") && setup.controls.includes("strict"));
	offer("#play-coin", setup.virtual && frame.coins_per_game > 0, accepts("coin"));
	$("#strict").setAttribute("aria-pressed", `${frame.strict}`);
	setText($("#sound"), say(soundIsOn() ? "sound_on" : "sound_off"));
	setOptions(presetMenu, readOnly || setup.has_price ? [] : frame.presets, name => name === "normal" ? say(name) : capital(name));
	if (presetMenu.value !== frame.preset)
		presetMenu.value = frame.preset;
	setOptions(menu, [...new Set([...frame.games, frame.game])], name => say(`game_${name}`));
	if (menu.value !== frame.game)
		menu.value = frame.game;
	menu.disabled = readOnly || !(accepts("game") || (inProgress(frame) && !frame.coins_per_game));
}

/** @param {Cabinet} cabinet */
function drawStanding(cabinet) {
	const { result, game_id: id } = cabinet.frame, card = $("#standing");
	if (!result || !["won", "lost"].includes(result.outcome) || !hasTrait(cabinet, "shows standing")) {
		card.hidden = true;
		return;
	}
	refresh(card, [id, cabinet.status.history_tag], "stats", (/** @type {?Stats} */ stats) => {
		const { game, score, beat } = result, scores = (stats?.presets?.[result.scoreboard] ?? stats?.games)?.[game]?.scores ?? [];
		card.hidden = !stats || (shown !== null && shown.frame.game_id !== id);
		drawChart($("#standing .chart"), say("chart"), Array.from({ length: Math.max(scores.length, score + 1) }, (_, span) => {
			const value = scores[span] ?? 0;
			return { value, tick: `${span}`, marked: span === score, text: span === score
				? join([say("span_is", { count: span }), beat === null ? say("games_so_far", { count: value }) : say("span_longer", { count: beat })])
				: say("span_games", { span, count: value }) };
		}));
	});
}

/** @param {Cabinet} cabinet */
function playTone({ frame, status }) {
	const pad = heldPads().pop();
	const pitch = pad ? status.setup.pitches[pad - 1] : frame.tone;
	sound(status.setup.voice, { pitch: soundIsOn() ? pitch : 0, buzz: !pad && frame.buzz, again: !pad && frame.note !== note });
	note = frame.note;
}

function drawLabels() {
	if (!changed($("#play"), [player.language.code, say("next")]))
		return;
	$("#play").lang = player.language.code;
	for (const element of document.querySelectorAll("[data-say]"))
		setText(element, say(element.getAttribute("data-say") ?? ""));
	for (const element of document.querySelectorAll("[data-label]"))
		element.setAttribute("aria-label", say(element.getAttribute("data-label") ?? ""));
}

/**
 * Asks before the commands end the game that is being played.
 * @param {Cabinet} cabinet
 * @param {{text: string, yes: string}} question
 * @param {...string} commands
 */
function askToEnd(cabinet, question, ...commands) {
	const effect = say(wouldResume(cabinet, commands[commands.length - 1]) ? "will_resume" : "progress_lost");
	ask({ ...question, effect, no: say("cancel"), about: ["game_id"] }, ...commands);
}

/** @param {Cabinet} cabinet */
function draw(cabinet) {
	const { frame } = shown = cabinet, [prompt, detail] = tell(cabinet);
	drawLabels();
	drawPads(cabinet);
	playTone(cabinet);
	drawDigits(frame);
	setText($("#prompt"), prompt);
	setText($("#detail"), detail);
	setText($("#description"), say(`about_${frame.game}`));
	drawControls(cabinet);
	setFigures($("#scores"), [
		[say("score"), `${inProgress(frame) ? frame.completed : frame.last_score ?? "–"}`],
		[say("best_of_today"), `${frame.best_today ?? "–"}`],
		[say("best"), `${frame.best ?? "–"}`],
		frame.coins_per_game > 0 && [say("credits"), `${frame.records === "ready" ? frame.credits : "–"}`],
	]);
	drawStanding(cabinet);
}

/** @type {View} */
export const play = {
	name: "play",
	draw,
	follow: ({ frame }, events) => followPads(frame, events),
	leave() {
		shown = null;
		leavePads();
		silence();
	},
};

whenHeldChanges(() => shown && draw(shown));

onClick("#start", async () => {
	if (!shown)
		return;
	const cabinet = shown, { frame } = cabinet;
	// With the focus left on Start, Space would restart the game.
	$("#pads").focus({ preventScroll: true });
	// Choosing the game again clears the result. Reset would also disarm a room.
	if (keepsResult(cabinet) && !await command(onlyIf(frame, ["game_id"], `game ${frame.game}`), forPlayer))
		return;
	if (frame.waiting || keepsResult(cabinet))
		command("start", forPlayer);
	else if (inProgress(frame))
		askToEnd(cabinet, { text: say("ask_to_end"), yes: say("restart") }, ...hasTrait(cabinet, "start keeps score") ? ["interrupt"] : [], "start");
	else
		command(onlyIf(frame, ["game_id"], "start"), forPlayer);
});

for (const [id, text] of Object.entries({ "next": "next", "replay": "replay", "play-hint": "hint", "strict": "strict", "play-coin": "coin" }))
	onClick(`#${id}`, () => command(text, forPlayer));

onClick("#sound", () => {
	soundChoice = soundIsOn() ? "off" : "on";
	stored.set("sound", soundChoice);
	if (shown)
		draw(shown);
});

menu.addEventListener("change", () => {
	const choice = `game ${menu.value}`;
	// With the focus left in the menu, the keys of the pads would choose another game.
	$("#pads").focus({ preventScroll: true });
	if (shown && inProgress(shown.frame))
		askToEnd(shown, { text: say("ask_to_leave", { game: say(`game_${menu.value}`) }), yes: say("leave") }, "interrupt", choice);
	else
		command(choice, forPlayer);
});

presetMenu.addEventListener("change", () => {
	$("#pads").focus({ preventScroll: true });
	command(`preset ${presetMenu.value}`, forPlayer);
	if (shown && inProgress(shown.frame))
		remark(say("from_next_game"));
});

for (const type of ["click", "keydown", "pointerup"])
	document.addEventListener(type, () => soundIsOn() && allowSound());

// A player who cannot see the page would miss the series, and this kind of game would never end.
document.addEventListener("visibilitychange", () => {
	if (document.hidden && shown?.status.setup.virtual && !shown.readOnly &&
	    hasTrait(shown, "waits for ever") && !hasTrait(shown, "no playback") && inProgress(shown.frame))
		command("interrupt");
});
