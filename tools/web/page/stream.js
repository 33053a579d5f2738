/** Reads a stream of server-sent events. */

/** The server sends something on each stream every 5 s. */
export const SILENCE_MS = 7000;

/**
 * Yields each message of a stream. EventSource can neither send the secret nor show a heartbeat.
 * @param {ReadableStream<Uint8Array>} body
 * @param {() => void} onData
 * @returns {AsyncGenerator<any>}
 */
export async function* messages(body, onData) {
	const reader = body.getReader(), decoder = new TextDecoder();
	let text = "";
	for (let chunk; !(chunk = await reader.read()).done;) {
		const whole = (text + decoder.decode(chunk.value, { stream: true })).split("\n\n");
		text = whole.pop() ?? "";
		onData();
		for (const message of whole.filter(each => each.startsWith("data: ")))
			yield JSON.parse(message.slice("data: ".length));
	}
}
