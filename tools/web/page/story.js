/** Puts one frame into a player's words: what has happened, and what to do next. */
import { inProgress, obstacles, padName } from "./cabinet.js";
import { capital, count, join } from "./dom.js";

/** @import { Cabinet, Frame, Mistake, Result } from "./types.js" */

/** @type {Record<string, string>} */
const CAUSES = {
	"wrong": "That was not the right answer.",
	"too slow": "Too slow.",
	"abandoned": "Nobody played for a while.",
};
/** @type {Record<string, string>} */
const PRAISE = { ever: "A new best score!", today: "The best score of the day!" };

/**
 * @param {Frame} frame
 * @param {Mistake} mistake
 */
function tellMistake(frame, { cause, out, starts_over }) {
	const slow = cause === "too slow", title = slow ? "Too slow" : frame.prompt;
	if (out)
		return [`${capital(padName(frame, out))} is out`, slow ? "It was not pressed in time." : "It was pressed out of turn."];
	if (frame.tries !== undefined)
		return [title, `${frame.tries} more ${frame.tries === 1 ? "try" : "tries"} at this length.`];
	const lives = frame.lives !== null && `${frame.lives} ${frame.lives === 1 ? "life" : "lives"} left.`;
	return [title, join([lives, starts_over ? "Strict is on, so you start again with a new series." : "Try again."], " ")];
}

/** @param {Frame} frame */
const progress = frame => join([
	frame.round && `Round ${frame.round} of ${frame.rounds}`,
	frame.round && frame.phase === "response" && `${frame.progress} of ${frame.length} answered`,
	frame.lives !== null && `Lives: ${frame.lives}`,
	frame.last_mistake?.starts_over && "Strict is on, so this is a new series",
]);

/**
 * @param {Frame} frame
 * @param {Result} result
 */
function ending(frame, { outcome, winners, prompt }) {
	if (outcome === "solved")
		return "Solved by the operator";
	if (outcome === "interrupted")
		return "The game was interrupted";
	if (outcome !== "won" || !winners?.length)
		return prompt;
	return winners.length > 1 ? `Pads ${winners.join(", ")} share the win!` : `${capital(padName(frame, winners[0]))} wins!`;
}

/**
 * @param {Cabinet} cabinet
 * @param {Result} result
 */
function aftermath({ frame, readOnly }, { outcome, cause, score, best, beat, tickets }) {
	return join([
		CAUSES[cause ?? ""],
		outcome !== "solved" && `Score: ${score}.`,
		PRAISE[best],
		beat && `That is better than ${beat}% of earlier games.`,
		tickets && `${count(tickets, "ticket")}.`,
		obstacles(frame)[0]?.forPlayer ?? (readOnly ? "" : "Press Start to play again."),
	], " ");
}

/**
 * Returns a heading, and a line to go under it.
 * @param {Cabinet} cabinet
 */
export function tell(cabinet) {
	const { frame } = cabinet, { result } = frame, [obstacle] = obstacles(frame);
	if (obstacle && !(result && frame.obstacles.every(name => ["latched", "no credit"].includes(name))))
		return [obstacle.title, obstacle.forPlayer];
	if (frame.phase === "mistake" && frame.last_mistake)
		return tellMistake(frame, frame.last_mistake);
	if (inProgress(frame))
		return [frame.prompt, progress(frame)];
	if (result)
		return [ending(frame, result), aftermath(cabinet, result)];
	return [cabinet.readOnly ? "Waiting for a player" : frame.prompt, frame.last_score === null ? "" : `The last score was ${frame.last_score}.`];
}
