/** Puts the game into a player's words: what has happened, and what to do next. */
import { inProgress, obstacles, padName } from "./cabinet.js";
import { capital, count, join } from "./dom.js";

/** @import { Frame, Happening } from "./types.js" */

/** What only the events tell, about the present or the last game. */
const NOTHING = { tooSlow: false, out: 0, strict: false, best: "", ending: "", cause: "" };
let known = { ...NOTHING };

/** @param {Frame} frame */
function mistake(frame) {
	if (known.out)
		return `${capital(padName(frame, known.out))} is out`;
	return known.tooSlow ? "Too slow" : frame.prompt;
}

/** @param {Frame} frame */
function ending(frame) {
	const names = (frame.players ?? []).map(pad => padName(frame, pad));
	if (frame.solved)
		return "Solved by the operator";
	if (frame.phase !== "won" || !names.length)
		return frame.prompt;
	return names.length > 1 ? `Pads ${frame.players?.join(", ")} share the win!` : `${capital(names[0])} wins!`;
}

/**
 * @param {Frame} frame
 * @param {Happening[]} events
 */
export function followStory(frame, events) {
	const pressed = events.some(({ event }) => event === "press");
	// A new stream may have missed events.
	if (frame.event === "status")
		known = { ...NOTHING };
	for (const { event, pad } of events) {
		if (["started", "reset", "game", "interrupted"].includes(event))
			known = { ...NOTHING };
		if (event === "mistake")
			known = { ...known, tooSlow: !pressed, out: pad ?? 0, strict: frame.strict };
		if (event === "lost" && frame.failed && frame.tries === undefined)
			known.cause = pressed ? "That was not the right answer." : "Too slow.";
		if (event === "best" || event === "best_today")
			known.best = event === "best" ? "A new best score!" : "The best score of the day!";
	}
	if (frame.phase === "won" || frame.phase === "lost")
		known.ending = ending(frame);
}

/** @param {Frame} frame */
function afterMistake(frame) {
	if (known.out)
		return known.tooSlow ? "It was not pressed in time." : "It was pressed out of turn.";
	if (frame.tries !== undefined)
		return `${frame.tries} more ${frame.tries === 1 ? "try" : "tries"} at this length.`;
	const lives = frame.lives !== null && `${frame.lives} ${frame.lives === 1 ? "life" : "lives"} left.`;
	return join([lives, known.strict ? "Strict is on, so you start again with a new series." : "Try again."], " ");
}

/** @param {Frame} frame */
function progress(frame) {
	return join([
		frame.round && `Round ${frame.round} of ${frame.rounds}`,
		frame.round && frame.phase === "response" && `${frame.progress} of ${frame.length} answered`,
		frame.lives !== null && `Lives: ${frame.lives}`,
	]);
}

/** @param {Frame} frame */
function result(frame) {
	const scored = frame.last_score !== null && !frame.solved;
	return join([
		known.cause,
		scored && `Score: ${frame.last_score}.`,
		scored && known.best,
		scored && frame.last_tickets && `${count(frame.last_tickets, "ticket")}.`,
		obstacles(frame)[0]?.forPlayer ?? "Press Start to play again.",
	], " ");
}

/**
 * Returns a heading, and a line to go under it.
 * @param {Frame} frame
 */
export function tell(frame) {
	const [obstacle] = obstacles(frame);
	if (obstacle && !(known.ending && frame.obstacles.every(name => ["latched", "no credit"].includes(name))))
		return [obstacle.title, obstacle.forPlayer];
	if (frame.phase === "mistake")
		return [mistake(frame), afterMistake(frame)];
	if (inProgress(frame))
		return [frame.prompt, progress(frame)];
	if (frame.interrupted)
		return ["The game was interrupted", result(frame)];
	if (known.ending)
		return [known.ending, result(frame)];
	return [frame.prompt, frame.last_score === null ? "" : `The last score was ${frame.last_score}.`];
}
