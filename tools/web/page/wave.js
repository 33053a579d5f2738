/** Turns what a phone records, such as M4A or Opus, into a WAV file that the cabinet can play. */

const RATE = 48000;
const HEADER_SIZE = 44;

/** @param {File} file */
export async function asWave(file) {
	const audio = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await file.arrayBuffer());
	const channels = Math.min(audio.numberOfChannels, 2), size = 2 * channels * audio.length;
	const bytes = new ArrayBuffer(HEADER_SIZE + size), samples = new Int16Array(bytes, HEADER_SIZE);
	new TextEncoder().encodeInto("RIFF....WAVEfmt ....................data", new Uint8Array(bytes));
	new Uint32Array(bytes, 4, 1).set([HEADER_SIZE - 8 + size]);
	// The format: its size, PCM and the channels, the rate, the bytes a second, the bytes a frame and 16 bits.
	new Uint32Array(bytes, 16, 5).set([16, 1 | channels << 16, RATE, 2 * channels * RATE, 2 * channels | 16 << 16]);
	new Uint32Array(bytes, 40, 1).set([size]);
	for (let channel = 0; channel < channels; channel++)
		audio.getChannelData(channel).forEach((level, at) => samples[at * channels + channel] = 32767 * Math.max(-1, Math.min(1, level)));
	return new File([bytes], `${file.name.replace(/\.\w+$/, "")}.wav`);
}
