/**
 * @typedef {{code: string, message: string}} Trouble
 * @typedef {{name: string, color: string, lit: boolean}} Pad
 * @typedef {object} Frame A status, with what is lit. A stored value is null until it is known. See socket.md.
 * @property {string} event
 * @property {string} mode
 * @property {string} records
 * @property {string} phase
 * @property {string} prompt
 * @property {string} hours
 * @property {string} digits
 * @property {string} game
 * @property {string[]} games
 * @property {string[]} accepts
 * @property {number} round
 * @property {number} rounds
 * @property {number} progress
 * @property {number} length
 * @property {?number} lives
 * @property {number} hints
 * @property {?number} credits
 * @property {number} coins_per_game
 * @property {?number} tickets_owed
 * @property {number} volume
 * @property {boolean} strict
 * @property {?boolean} enabled
 * @property {?boolean} won
 * @property {boolean} win_output
 * @property {boolean} [read_only]
 * @property {number[]} [practice_key]
 * @property {Trouble[]} faults
 * @property {Trouble[]} warnings
 * @property {Pad[]} pads
 * @property {number[]} segments
 */

const RETRY_MS = 1000;
/** The server sends something every 5 s. */
const SILENCE_MS = 12000;
const CHART_DAYS = 30;
const DAY_MS = 86400000;
const PAD_KEYS = "1234567890abcdef";
const SEGMENTS = ["M6 0h20", "M31 5v19", "M31 34v19", "M6 58h20", "M1 34v19", "M1 5v19", "M6 29h20"];

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
	const element = document.querySelector(selector);
	if (!(element instanceof type))
		throw new Error(`the page has no ${selector}`);
	return element;
}

/** @param {string} selector */
const $ = selector => find(selector, HTMLElement);
const game = find("#game", HTMLSelectElement);
const volume = find("#volume", HTMLInputElement);
const confirmation = find("#confirm", HTMLDialogElement);

let secret = localStorage.getItem("secret") ?? "";
let readOnly = false;
/** The history may become readable when the state of the records changes. */
let records = "";
let remarkTimer = 0;
/** Commands go one at a time, so that quick presses arrive in their order. */
let sending = Promise.resolve();

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} [className]
 */
function make(tag, text, className = "") {
	return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Leaves it alone if it is right already, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
	if (element.textContent !== text)
		element.textContent = text;
}

/**
 * The same for children: they are made again only when `source` has changed.
 * @param {HTMLElement} element
 * @param {unknown} source
 * @param {() => (Element | string)[]} children
 */
function setChildren(element, source, children) {
	if (element.dataset.source !== JSON.stringify(source))
		element.replaceChildren(...children());
	element.dataset.source = JSON.stringify(source);
}

/** @param {string} text */
function remark(text) {
	setText($("#remark"), text.charAt(0).toUpperCase() + text.slice(1));
	clearTimeout(remarkTimer);
	remarkTimer = setTimeout(() => setText($("#remark"), ""), 4000);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
function api(path, options = {}) {
	const bytes = String.fromCharCode(...new TextEncoder().encode(secret));
	return fetch(`api/${path}`, { ...options, headers: secret ? { Authorization: `Bearer ${bytes}` } : {} });
}

/** @param {string} body */
function command(body) {
	sending = sending.then(async () => {
		const response = await api("command", { method: "POST", body, signal: AbortSignal.timeout(5000) });
		remark((await response.json()).message ?? "");
	}).catch(() => remark("No answer: that may not have reached the cabinet"));
}

/** @param {Frame} frame */
function drawDigits(frame) {
	const digits = find("#digits", SVGElement);
	digits.setAttribute("aria-label", `The digits show ${frame.digits.trim() || "nothing"}`);
	digits.replaceChildren(...frame.segments.flatMap((bits, place) => SEGMENTS.map((shape, bit) => {
		const path = document.createElementNS(digits.namespaceURI, "path");
		path.setAttribute("d", shape);
		path.setAttribute("transform", `translate(${13 + 46 * place} 9)`);
		path.classList.toggle("on", Boolean(bits >> bit & 1));
		return path;
	})));
}

/** @param {Pad[]} pads */
function drawPads(pads) {
	const field = $("#pads");
	field.style.setProperty("--columns", String(Math.ceil(Math.sqrt(pads.length))));
	setChildren(field, [readOnly, pads.map(pad => pad.name)], () => pads.map((pad, index) => {
		const button = make("button", "");
		button.append(make("b", String(index + 1)), " ", make("span", pad.name));
		button.dataset.command = `tap ${index + 1}`;
		button.toggleAttribute("disabled", readOnly);
		return button;
	}));
	field.querySelectorAll("button").forEach((button, index) => {
		button.style.setProperty("--color", pads[index].color);
		button.classList.toggle("lit", pads[index].lit);
	});
}

/** @param {(string | number | boolean | null)[]} parts Those that are not text are left out. */
function sentence(parts) {
	return parts.filter(part => typeof part === "string").join(" · ");
}

/** @param {Frame} frame */
function drawWords(frame) {
	setText($("#prompt"), frame.prompt);
	setText($("#progress"), sentence([
		frame.round ? `Round ${frame.round} of ${frame.rounds}` : "No game in progress",
		frame.phase === "response" && `${frame.progress} of ${frame.length} answered`,
		frame.round && frame.lives !== null && `Lives: ${frame.lives}`,
		frame.hints && `Hints: ${frame.hints}`,
	]));
	setText($("#facts"), sentence([
		frame.won === null ? "Win not known yet" : frame.won ? "Solved" : "Not solved",
		`Win output ${frame.win_output ? "on" : "off"}`,
		frame.hours !== "none" && `Hours: ${frame.hours}`,
		frame.coins_per_game && `Credits: ${frame.credits ?? "not known yet"}`,
		frame.tickets_owed && `Tickets owed: ${frame.tickets_owed}`,
	]));
	const key = frame.practice_key ?? [];
	$("#key").hidden = !frame.practice_key;
	setChildren($("#key"), [key, frame.length], () => [
		key.length ? "Key: " : "The key shows when a game begins.",
		...key.flatMap((pad, step) => [make("span", String(pad), step < frame.length ? "next" : ""), " "]),
	]);
	setChildren($("#troubles"), [frame.faults, frame.warnings], () => [
		...frame.faults.map(each => make("li", `Fault ${each.code}: ${each.message}`, "notice fault")),
		...frame.warnings.map(each => make("li", `Warning ${each.code}: ${each.message}`, "notice warning")),
	]);
}

/**
 * @param {HTMLElement} button
 * @param {string} word
 */
function offer(button, word) {
	setText(button, word.charAt(0).toUpperCase() + word.slice(1));
	button.dataset.command = word;
}

/** @param {Frame} frame */
function drawControls(frame) {
	/** @param {string} word */
	const button = word => find(`[data-command=${word}]`, HTMLButtonElement);
	for (const word of ["start", "hint", "coin"])
		button(word).disabled = !frame.accepts.includes(word);
	for (const word of ["strict", "replay", "next"])
		button(word).hidden = !frame.accepts.includes(word);
	button("coin").hidden = !frame.coins_per_game;
	button("strict").setAttribute("aria-pressed", String(frame.strict));
	offer($("#enable"), frame.enabled ? "disable" : "enable");
	$("#enable").hidden = frame.enabled === null;
	offer($("#sleep"), frame.mode === "asleep" ? "wake" : "sleep");
	setChildren(game, frame.games, () => frame.games.map(name => new Option(name)));
	game.value = frame.game;
	game.disabled = !frame.accepts.includes("game");
	if (!volume.matches(":active"))
		volume.value = String(frame.volume);
	setText($("#level"), `${frame.volume}%`);
	$("#player").hidden = readOnly;
	$("#read-only").hidden = !readOnly;
	$("#operator").toggleAttribute("disabled", readOnly);
}

async function drawChart() {
	const response = await api("days.csv");
	const rows = response.ok ? (await response.text()).trim().split("\r\n").slice(1).map(row => row.split(",")) : [];
	const dated = rows.filter(([, clock]) => clock === "set");
	/** @param {string[][]} some */
	const playsIn = some => some.reduce((sum, row) => sum + Number(row[3]), 0);
	const last = Date.parse(dated.at(-1)?.[0] ?? "");
	const days = Array.from({ length: dated.length && CHART_DAYS }, (_, index) => {
		const date = new Date(last - (CHART_DAYS - 1 - index) * DAY_MS).toISOString().slice(0, 10);
		return { date, plays: playsIn(dated.filter(row => row[0] === date)) };
	});
	const most = Math.max(0, ...days.map(day => day.plays)), undated = playsIn(rows) - playsIn(dated);

	$("#chart").replaceChildren(...days.map(({ date, plays }) => {
		const bar = make("li", "");
		bar.title = `${date}: ${plays}`;
		bar.style.height = `${100 * plays / (most || 1)}%`;
		return bar;
	}));
	setText($("#dates :first-child"), days.at(0)?.date ?? "");
	setText($("#dates :last-child"), days.at(-1)?.date ?? "");
	setText($("#summary"), !response.ok ? "The history cannot be read." : sentence([
		`${days.reduce((sum, day) => sum + day.plays, 0)} in ${CHART_DAYS} days`,
		most && `at most ${most} a day`,
		undated && `${undated} more while the clock was not set`,
	]));
}

/**
 * @param {"live" | "lost" | "locked"} state
 * @param {string} [why]
 */
function showConnection(state, why = "") {
	setText($("#connection"), { live: "Live", lost: "Not connected", locked: "Locked" }[state]);
	$("#connection").className = state;
	$("#lost").hidden = state !== "lost";
	setText($("#lost"), `Lost the cabinet: ${why}. Trying again.`);
	$("#login").hidden = state !== "locked";
	$("main").hidden = state === "locked" || (state === "lost" && $("main").hidden);
	$("main").inert = $("main").classList.toggle("stale", state === "lost");
	if (state !== "live")
		confirmation.close();
}

/** @param {Frame} frame */
function hear(frame) {
	if (frame.event === "status") {
		readOnly = Boolean(frame.read_only);
		showConnection("live");
	}
	if (["status", "won", "lost", "idle"].includes(frame.event) || frame.records !== records)
		drawChart().catch(() => setText($("#summary"), "The history cannot be read."));
	records = frame.records;
	if (!frame.pads)
		return;
	drawDigits(frame);
	drawPads(frame.pads);
	drawWords(frame);
	drawControls(frame);
}

/**
 * EventSource cannot send the secret. Returns the response that ended it.
 * @param {AbortController} abort
 */
async function follow(abort) {
	let watchdog = setTimeout(() => abort.abort(), SILENCE_MS), text = "";
	const response = await api("events?frames=1", { signal: abort.signal });
	const reader = response.ok ? response.body?.pipeThrough(new TextDecoderStream()).getReader() : null;

	for (let chunk; (chunk = await reader?.read()) && !chunk.done;) {
		clearTimeout(watchdog);
		watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
		const messages = (text + chunk.value).split("\n\n");
		text = messages.pop() ?? "";
		for (const message of messages.filter(each => each.startsWith("data: ")))
			hear(JSON.parse(message.slice("data: ".length)));
	}
	return response;
}

async function connect() {
	try {
		const response = await follow(new AbortController());
		if (response.status === 401) {
			showConnection("locked");
			setText($("#wrong"), secret ? "That is not the secret." : "");
			localStorage.removeItem("secret");
			$("#secret").focus();
			return;
		}
		showConnection("lost", response.ok ? "it has stopped" : (await response.json()).message);
	} catch {
		showConnection("lost", "it does not answer");
	}
	setTimeout(connect, RETRY_MS);
}

/** @param {string} given */
function useSecret(given) {
	secret = given;
	localStorage.setItem("secret", secret);
}

document.addEventListener("click", ({ target }) => {
	const button = target instanceof Element && target.closest("button");
	if (button && button.dataset.command)
		command(button.dataset.command);
});

document.addEventListener("keydown", event => {
	const pad = $("#pads").children[PAD_KEYS.indexOf(event.key)];
	const typing = event.target instanceof Element && event.target.closest("form, select, dialog");
	// A held Enter would click again and again.
	if (event.repeat && event.key === "Enter")
		event.preventDefault();
	if (pad instanceof HTMLElement && !typing && !$("main").inert &&
	    !(event.repeat || event.ctrlKey || event.metaKey || event.altKey))
		pad.click();
});

$("#login").addEventListener("submit", event => {
	event.preventDefault();
	$("#login").hidden = true;
	useSecret(find("#secret", HTMLInputElement).value);
	connect();
});

$("#download").addEventListener("click", async () => {
	const response = await api("days.csv");
	if (!response.ok)
		return remark((await response.json()).message);
	const href = URL.createObjectURL(await response.blob());
	Object.assign(document.createElement("a"), { href, download: "simon-days.csv" }).click();
});

$("#solve").addEventListener("click", () => confirmation.showModal());
$("#cancel").addEventListener("click", () => confirmation.close());
$("#confirmed").addEventListener("click", () => {
	confirmation.close();
	command("solve");
});
game.addEventListener("change", () => command(`game ${game.value}`));
volume.addEventListener("change", () => command(`volume ${volume.value}`));

// A bookmark may carry the secret after a #, which a browser never sends.
if (location.hash) {
	useSecret(decodeURIComponent(location.hash.slice(1)));
	history.replaceState(null, "", location.pathname);
}
connect();
