/** Plays the cabinet's notes. A browser allows sound only after a touch or a key. */

const LOUDNESS = 0.25;
/** Seconds. A note that starts or stops at once makes a click. */
const FADE = 0.006;

/** @type {?AudioContext} */
let context = null;
/** @type {?{pitch: number, oscillator: OscillatorNode, gain: GainNode}} */
let sounding = null;

/** Call it from the handler of a touch or a key. */
export function allowSound() {
	// Without this, an iPhone's silent switch mutes the page.
	Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "playback" });
	context = context ?? new AudioContext();
	context.resume();
}

/**
 * @param {number} pitch In hertz; 0 is silence.
 * @param {boolean} [again] Begins a new note even if that pitch is sounding.
 */
export function sound(pitch, again = false) {
	if (!context || (pitch === (sounding?.pitch ?? 0) && !again))
		return;
	const now = context.currentTime;
	sounding?.gain.gain.setTargetAtTime(0, now, FADE);
	sounding?.oscillator.stop(now + 10 * FADE);
	sounding = null;
	if (!pitch)
		return;
	const oscillator = context.createOscillator(), gain = context.createGain();
	// A phone's speaker can give a low buzz only through its overtones.
	oscillator.type = pitch < 150 ? "sawtooth" : "triangle";
	oscillator.frequency.value = pitch;
	gain.gain.value = 0;
	gain.gain.setTargetAtTime(LOUDNESS, now, FADE);
	oscillator.connect(gain).connect(context.destination);
	oscillator.start();
	sounding = { pitch, oscillator, gain };
}
