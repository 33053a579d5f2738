/**
 * Draws frames at the spacing that the cabinet gave them, however the network bunches them. Each
 * frame is drawn `delay` after its own time. The delay grows when a frame is late, and is dropped
 * only where that cannot shorten a note.
 */

/** @import { Frame, Happening } from "./types.js" */

const JITTER_MS = 20;
const SHORTEST_LIGHT_MS = 150;
const PAUSE_MS = 1500;
/** Frames that are further behind the newest than this are of no use to a player. */
const BACKLOG_MS = 2000;

export class Timeline {
	/** @param {(frame: Frame, events: Happening[]) => void} draw */
	constructor(draw) {
		this.draw = draw;
		/** @type {{frame: Frame, events: Happening[], time: number}[]} */
		this.queue = [];
		this.last = { time: -Infinity, drawnAt: 0, still: true };
		this.delay = -Infinity;
		this.timer = 0;
	}

	/**
	 * @param {Frame} frame
	 * @param {Happening[]} events
	 */
	add(frame, events) {
		const time = frame.time / 1000, gap = time - this.last.time;
		const seen = performance.now() - this.last.drawnAt >= Math.min(gap, SHORTEST_LIGHT_MS);
		if (!this.queue.length && seen && (gap > PAUSE_MS || (events.length && this.last.still)))
			this.delay = -Infinity;
		this.queue.push({ frame, events, time });
		while (time - this.queue[0].time > BACKLOG_MS) {
			this.queue[1].events.unshift(...this.queue[0].events);
			this.queue.shift();
			this.delay = -Infinity;
		}
		this.run();
	}

	run() {
		this.stop();
		while (this.queue.length) {
			const { frame, events, time } = this.queue[0], now = performance.now();
			if (now < time + this.delay) {
				this.timer = setTimeout(() => this.run(), time + this.delay - now + 1);
				return;
			}
			this.queue.shift();
			// The first frame of a stream may be old, so it says nothing about the delay.
			if (frame.event === "frame")
				this.delay = Math.max(this.delay, now - time - JITTER_MS);
			this.last = { time, drawnAt: now, still: frame.waiting || ["idle", "response"].includes(frame.phase) };
			this.draw(frame, events);
		}
	}

	stop() {
		clearTimeout(this.timer);
	}
}
