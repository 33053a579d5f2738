/** What the views work out from the cabinet's state. */
import { command, onlyIf } from "./api.js";
import { count, join } from "./dom.js";
import { ask } from "./question.js";

/** @import { Cabinet, Frame } from "./types.js" */

/** @param {Frame} frame */
export const inProgress = frame => !["idle", "won", "lost"].includes(frame.phase);

/**
 * Returns whether the chosen game has that trait. docs/socket.md lists them.
 * @param {Cabinet} cabinet
 * @param {string} trait
 */
export const hasTrait = ({ frame, status }, trait) => status.setup.traits[frame.game]?.includes(trait) ?? false;

/** @param {Cabinet} cabinet */
export const isArcade = ({ status: { setup } }) => setup.has_price || setup.tickets;

/**
 * Returns coin pulses as money, or "" if the config does not say what one is worth.
 * @param {Cabinet} cabinet
 * @param {number} pulses
 */
export function asMoney({ status: { setup: { coin_value: value } } }, pulses) {
	const digits = { minimumFractionDigits: value?.decimals, maximumFractionDigits: value?.decimals };
	return value ? `${(pulses * value.units / 10 ** value.decimals).toLocaleString(undefined, digits)} ${value.currency}` : "";
}

/**
 * @param {Cabinet} cabinet
 * @param {number} pulses
 */
export const asPrice = (cabinet, pulses) => pulses ? join([count(pulses, "credit"), asMoney(cabinet, pulses)], ", or ") : "nothing";

/**
 * Returns whether a win opens something, which makes the cabinet a puzzle with a game master.
 * @param {Cabinet} cabinet
 */
export function isRoom(cabinet) {
	const { setup } = cabinet.status;
	return setup.latches || (!isArcade(cabinet) && (setup.win_output || cabinet.links ||
		!setup.starts_enabled || setup.controls.includes("solve") || setup.controls.includes("enable")));
}

/**
 * @param {Frame} frame
 * @param {number} number
 */
export function padName(frame, number) {
	const name = frame.pads[number - 1]?.name ?? "";
	return ["", `${number}`, `pad ${number}`].includes(name.toLowerCase()) ? `pad ${number}` : `pad ${number} (${name})`;
}

/**
 * Says what becomes of the game in progress if that command ends it.
 * @param {Cabinet} cabinet
 * @param {string} text
 */
export function fateOfGame(cabinet, text) {
	const resumes = hasTrait(cabinet, "resumes") && !["start", "reset"].includes(text);
	return resumes ? "It will resume at this stage, unless the cabinet is reset." : "Its progress will be lost.";
}

/**
 * Sends a command that would end a game. If one is being played, asks first.
 * @param {Cabinet} cabinet
 * @param {string} text
 * @param {string} label
 */
export function endGameBy(cabinet, text, label) {
	const steps = text === "start" && hasTrait(cabinet, "start keeps score") ? ["interrupt", text] : [text];
	if (inProgress(cabinet.frame))
		ask({ text: "End the game that is being played?", effect: fateOfGame(cabinet, text), yes: label, about: ["game_id"] }, ...steps);
	else
		command(onlyIf(cabinet.frame, ["game_id"], text), forPlayer);
}

/**
 * @typedef {object} Obstacle
 * @property {string} title
 * @property {string} forPlayer
 * @property {string} forOperator
 * @property {[label: string, command: string]} [wayOut]
 */

/** @type {Record<string, Obstacle>} */
const OBSTACLES = {
	"loading": { title: "Starting up", forPlayer: "Wait a moment.",
		forOperator: "The cabinet is reading its records. Wait a moment." },
	"service": { title: "In service mode", forPlayer: "Nobody can play until service mode is left, under Operate.",
		forOperator: "Service mode is on. If the service switch is closed, open it.", wayOut: ["Leave service mode", "service off"] },
	"disabled": { title: "Disabled", forPlayer: "Nobody can play until it is enabled, under Operate.",
		forOperator: "The cabinet is dark until it is enabled.", wayOut: ["Enable", "enable"] },
	"asleep": { title: "Asleep", forPlayer: "Nobody can play until it is woken, under Operate.",
		forOperator: "The cabinet is asleep, by a command or by its opening hours.", wayOut: ["Wake", "wake"] },
	"latched": { title: "Solved", forPlayer: "The win stands until Reset, under Operate.",
		forOperator: "The win stands, and no game can start until Reset.", wayOut: ["Reset", "reset"] },
	"stuck": { title: "A pad is stuck", forPlayer: "Free the pad that stays down.",
		forOperator: "A pad stays down, so no game can start. Free it." },
	"out of order": { title: "Out of order", forPlayer: "A part does not work. Operate says which.",
		forOperator: "A button, lamp or output that the game needs does not work. See the fault below." },
	"no credit": { title: "Insert a coin", forPlayer: "There is not enough credit for a game.", forOperator: "" },
};

/**
 * Returns all that prevents play, the most important first.
 * @param {Frame} frame
 */
export const obstacles = frame =>
	Object.entries(OBSTACLES).filter(([name]) => frame.obstacles.includes(name)).map(([, obstacle]) => obstacle);

/**
 * Returns a refusal in a player's words, if an obstacle was its cause.
 * @param {{obstacle?: string}} reply
 */
export const forPlayer = ({ obstacle = "" }) => OBSTACLES[obstacle]?.forPlayer;
