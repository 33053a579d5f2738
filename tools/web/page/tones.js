/** Plays the cabinet's notes. A browser allows sound only after a touch or a key. */

/** @import { Voice } from "./types.js" */

const LOUDNESS = 0.35;
/** Seconds. A note that starts or stops at once makes a click. */
const FADE = 0.006;

/** @type {?AudioContext} */
let context = null;
/** @type {?{pitch: number, oscillators: OscillatorNode[], gain: GainNode}} */
let sounding = null;

/** Call it from the handler of a touch or a key. */
export function allowSound() {
	// Without this, an iPhone's silent switch mutes the page.
	Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "playback" });
	context = context ?? new AudioContext();
	context.resume();
}

export function silence() {
	const now = context?.currentTime ?? 0;
	sounding?.gain.gain.setTargetAtTime(0, now, FADE);
	sounding?.oscillators.forEach(oscillator => oscillator.stop(now + 10 * FADE));
	sounding = null;
}

/**
 * @param {Voice} voice
 * @param {{pitch: number, buzz: boolean, again: boolean}} note A pitch of 0 is silence. With `again`, a new note begins even if that pitch is sounding.
 */
export function sound(voice, { pitch, buzz, again }) {
	if (!context || (pitch === (sounding?.pitch ?? 0) && !again))
		return;
	silence();
	if (!pitch)
		return;
	const audio = context, now = audio.currentTime, gain = audio.createGain();
	gain.gain.value = 0;
	gain.gain.setTargetAtTime(LOUDNESS, now, FADE / 3);
	gain.connect(audio.destination);
	const oscillators = (buzz ? voice.buzz : voice.note).filter(([ratio]) => ratio * pitch <= voice.highest).map(([ratio, level, decay]) => {
		const oscillator = audio.createOscillator(), own = audio.createGain();
		oscillator.frequency.value = ratio * pitch;
		own.gain.value = level;
		if (decay)
			own.gain.setTargetAtTime(0, now, decay);
		oscillator.connect(own).connect(gain);
		oscillator.start(now);
		return oscillator;
	});
	sounding = { pitch, oscillators, gain };
}
