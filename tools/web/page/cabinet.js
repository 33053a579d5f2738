/** What the views work out from the cabinet's state. */
import { count, join } from "./dom.js";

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
 * Returns whether a pad's name says more than its number does.
 * @param {string} name
 */
export const isOwnName = name => !/^((pad )?\d+)?$/i.test(name);

/**
 * Returns whether the game in progress would resume after that command has ended it.
 * @param {Cabinet} cabinet
 * @param {string} text
 */
export const wouldResume = (cabinet, text) => hasTrait(cabinet, "resumes") && !["start", "reset"].includes(text);

/**
 * @typedef {object} Obstacle
 * @property {string} title
 * @property {string} forOperator
 * @property {[label: string, command: string]} [wayOut]
 * @property {string} titleId The id of its title in the language files. The id of the reason is why_ and its name.
 */

/** @type {Record<string, Obstacle>} */
const OBSTACLES = {
	"loading": { title: "Starting up", titleId: "starting", forOperator: "The cabinet is reading its records. Wait a moment." },
	"service": { title: "In service mode", titleId: "in_service",
		forOperator: "Service mode is on. If the service switch is closed, open it.", wayOut: ["Leave service mode", "service off"] },
	"disabled": { title: "Disabled", titleId: "disabled", forOperator: "The cabinet is dark until it is enabled.", wayOut: ["Enable", "enable"] },
	"asleep": { title: "Asleep", titleId: "asleep", forOperator: "The cabinet is asleep, by a command or by its opening hours.", wayOut: ["Wake", "wake"] },
	"latched": { title: "Solved", titleId: "solved", forOperator: "The win stands, and no game can start until Reset.", wayOut: ["Reset", "reset"] },
	"stuck": { title: "A pad is stuck", titleId: "stuck", forOperator: "A pad stays down, so no game can start. Free it." },
	"out of order": { title: "Out of order", titleId: "out_of_order",
		forOperator: "A button, lamp or output that the game needs does not work. See the fault below." },
	"no credit": { title: "Insert a coin", titleId: "insert_coin", forOperator: "" },
};

/**
 * Returns all that prevents play, the most important first.
 * @param {Frame} frame
 */
export const obstacles = frame =>
	Object.entries(OBSTACLES).filter(([name]) => frame.obstacles.includes(name)).map(([name, obstacle]) => ({ name, ...obstacle }));
