/** Puts one frame into a player's words: what has happened, and what to do next. */
import { inProgress, isOwnName, obstacles } from "./cabinet.js";
import { join } from "./dom.js";
import { say } from "./words.js";

/** @import { Cabinet, Frame, Mistake, Result } from "./types.js" */

export const DEFAULT_NAMES = "circle triangle square star diamond heart moon sun cross ring arrow wave leaf bell key crown".split(" ");

/**
 * Returns the name that is written on a pad. A default name is translated.
 * @param {string} name
 */
export const padLabel = name => isOwnName(name) ? say("pad_names").split(",")[DEFAULT_NAMES.indexOf(name.toLowerCase())]?.trim() ?? name : "";

/**
 * @param {Frame} frame
 * @param {number} number
 */
export function padName(frame, number) {
	const label = padLabel(frame.pads[number - 1]?.name ?? "");
	return `${say("pad", { count: number })}${label && ` (${label})`}`;
}

/**
 * Returns a refusal in a player's words.
 * @param {{error?: string, obstacle?: string}} reply
 */
export const forPlayer = ({ error, obstacle }) =>
	say(obstacle ? `why_${obstacle}` : error === "expired" ? "too_late" : ["ignored", "usage"].includes(error ?? "") ? "not_now" : "no_answer");

/**
 * @param {Frame} frame
 * @param {Mistake} mistake
 */
function tellMistake(frame, { cause, out, starts_over }) {
	const slow = cause === "too slow", title = say(slow ? "too_slow" : frame.prompt_id);
	if (out)
		return [say("is_out", { pad: padName(frame, out) }), say(slow ? "out_late" : "out_of_turn")];
	if (frame.tries !== undefined)
		return [title, say("tries_left", { count: frame.tries })];
	return [title, join([frame.lives !== null && say("lives_left", { count: frame.lives }), say(starts_over ? "starts_over" : "try_again")], " ")];
}

/** @param {Frame} frame */
const describeProgress = ({ round, rounds, phase, progress, length, lives, last_mistake: mistake }) => join([
	round && say("round", { round, rounds }),
	round && phase === "response" && say("answered", { progress, length }),
	lives !== null && say("lives", { count: lives }),
	mistake?.starts_over && say("new_series"),
]);

/**
 * @param {Frame} frame
 * @param {Result} result
 */
function ending(frame, { outcome, winners, prompt_id: prompt }) {
	if (outcome === "solved" || outcome === "interrupted")
		return say(outcome === "solved" ? "solved_by_operator" : "interrupted");
	if (outcome !== "won" || !winners?.length)
		return say(prompt);
	return winners.length > 1 ? say("share_the_win", { pads: winners.join(", ") }) : say("wins", { pad: padName(frame, winners[0]) });
}

/**
 * @param {Cabinet} cabinet
 * @param {Result} result
 */
function aftermath({ frame, readOnly }, { outcome, cause, score, best, beat, tickets }) {
	const [obstacle] = obstacles(frame);
	return join([
		say(`cause_${cause}`),
		outcome !== "solved" && say("score_is", { count: score }),
		say(`best_${best}`),
		beat && say("better_than", { count: beat }),
		tickets && say("tickets", { count: tickets }),
		obstacle ? say(`why_${obstacle.name}`) : !readOnly && say("play_again"),
	], " ");
}

/**
 * Returns a heading, and a line to go under it.
 * @param {Cabinet} cabinet
 */
export function tell(cabinet) {
	const { frame } = cabinet, { result } = frame, [obstacle] = obstacles(frame);
	if (obstacle && !(result && frame.obstacles.every(name => ["latched", "no credit"].includes(name))))
		return [say(obstacle.titleId), say(`why_${obstacle.name}`)];
	if (frame.phase === "mistake" && frame.last_mistake)
		return tellMistake(frame, frame.last_mistake);
	if (inProgress(frame))
		return [say(frame.prompt_id), describeProgress(frame)];
	if (result)
		return [ending(frame, result), aftermath(cabinet, result)];
	return [say(cabinet.readOnly ? "waiting_for_player" : frame.prompt_id), frame.last_score === null ? "" : say("last_score", { count: frame.last_score })];
}
