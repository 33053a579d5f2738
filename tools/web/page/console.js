/** The frame round the views: the header, signing in, and which view is shown. */
import { session } from "./api.js";
import { isArcade, isRoom } from "./cabinet.js";
import { CHANGED, connect, signIn, signOut } from "./connection.js";
import { $, address, capital, count, find, makeButton, onClick, remark, setText, stored } from "./dom.js";
import { operate } from "./operate.js";
import { play } from "./play.js";
import { followQuestion, withdraw } from "./question.js";
import { reports } from "./reports.js";

/** @import { Cabinet, Happening, View } from "./types.js" */

/**
 * Returns a view whose code is fetched when it is first shown.
 * @param {string} name
 * @param {() => Promise<View>} load
 */
function later(name, load) {
	/** @type {View} */
	const view = { name, draw() {
		view.draw = () => undefined;
		load().then(loaded => {
			stored.set("reloaded", "", "session");
			Object.assign(view, loaded);
			drawView();
		}, () => {
			// A browser never fetches a module again that has failed, and the cabinet may have been updated.
			if (stored.get("reloaded", "session"))
				return remark("This view did not load. Load the page again.");
			stored.set("reloaded", "yes", "session");
			location.reload();
		});
	} };
	return view;
}

const settings = later("settings", async () => (await import("./settings.js")).settings);
const setup = later("setup", async () => (await import("./setup.js")).setup);
const VIEWS = [play, operate, reports, settings];

const field = find("#secret", HTMLInputElement);
let chosen = VIEWS.find(view => view.name === address.get("view"));
/** The last state that was known, which is kept while the connection is lost. @type {?Cabinet} */
let last = null;
/** While the page connects again after being hidden, its view stays in place, dimmed. */
let live = false, stale = false;
/** @type {View | undefined} */
let shown;

/** @param {Cabinet} cabinet */
function viewThatSuits(cabinet) {
	if (isRoom(cabinet) || isArcade(cabinet))
		return operate;
	return cabinet.status.setup.virtual || cabinet.readOnly ? play : reports;
}

function drawView() {
	const wanted = last?.awaitsSetup ? setup : chosen, view = live ? wanted : undefined;
	if (view !== shown)
		shown?.leave?.();
	shown = view;
	for (const each of [...VIEWS, setup])
		$(`#${each.name}`).hidden = each !== (stale ? wanted : view);
	VIEWS.forEach((each, index) => $("nav").children[index].setAttribute("aria-current", each === chosen ? "page" : "false"));
	$("#sign-out").hidden = !live || Boolean(last?.readOnly);
	if (last)
		view?.draw(last);
}

/** @param {View} view */
function choose(view) {
	chosen = view;
	address.set({ view: view.name });
	drawView();
	$("main").scrollTop = 0;
}

/**
 * @param {"live" | "delayed" | "connecting" | "lost" | "locked"} state
 */
function showConnection(state) {
	live = state === "live" || state === "delayed";
	stale = $("main").classList.toggle("stale", state === "connecting" && (shown !== undefined || stale));
	setText($("#connection"), state === "lost" ? "Not connected" : capital(state));
	$("#connection").className = state;
	$("#lost").hidden = state !== "lost";
	$("#login").hidden = state !== "locked";
	$("nav").hidden = state === "locked" || !last || last.awaitsSetup;
	if (!live && !stale) {
		$("#trouble").hidden = true;
		withdraw();
	}
	drawView();
}

/**
 * @param {Cabinet} cabinet
 * @param {Happening[]} events
 * @param {boolean} delayed
 */
function hear(cabinet, events, delayed) {
	const { name, faults, warnings } = cabinet.frame;
	followQuestion(cabinet.frame);
	if (last?.awaitsSetup && !cabinet.awaitsSetup)
		chosen = $("#setup").querySelector("#transfer") ? settings : play;
	last = cabinet;
	chosen = chosen ?? viewThatSuits(cabinet);
	setText($("h1"), name);
	setText($("title"), name);
	$("#trouble").hidden = cabinet.awaitsSetup || (!faults.length && !warnings.length);
	$("#trouble").className = faults.length ? "fault" : "warning";
	setText($("#trouble"), faults.length === 1 ? `Fault ${faults[0].code}`
		: count(faults.length || warnings.length, faults.length ? "fault" : "warning"));
	for (const view of [...VIEWS, setup])
		view.follow?.(cabinet, events);
	showConnection(delayed ? "delayed" : "live");
}

/** A bookmark may carry the secret after a #, which a browser never sends. It may be encoded or not. */
function signInFromAddress() {
	const given = location.hash.slice(1);
	let decoded = given;
	try {
		decoded = decodeURIComponent(given);
	} catch {
		// The % is part of the secret.
	}
	history.replaceState(null, "", location.pathname + location.search);
	signIn([decoded, given, session.secret, stored.get("secret")],
		given ? "The secret in that address is wrong, or out of date. Enter the present one." : CHANGED);
}

function start() {
	$("#too-old").remove();
	$("nav").append(...VIEWS.map(view => makeButton(capital(view.name), () => choose(view))));
	onClick("#trouble", () => choose(operate));
	onClick("#sign-out", () => {
		stored.set("secret", "");
		stored.set("signed-out", `${Date.now()}`);
		signOut("");
	});
	// The browser's other tabs get this event.
	addEventListener("storage", event => event.key === "signed-out" && session.secret && signOut(""));
	$("#login").addEventListener("submit", event => {
		event.preventDefault();
		signIn([field.value], "That is not the secret.");
		field.value = "";
		showConnection("connecting");
	});
	// A held Enter would click again and again.
	document.addEventListener("keydown", event => event.repeat && event.key === "Enter" && event.preventDefault());
	addEventListener("hashchange", signInFromAddress);
	connect({
		live: hear,
		lost(why) {
			setText($("#why-lost"), `${capital(why)}.`);
			showConnection(why ? "lost" : "connecting");
		},
		locked(why) {
			showConnection("locked");
			VIEWS.forEach(view => view.forget?.());
			setText($("#wrong"), why);
			field.focus();
		},
	});
	signInFromAddress();
}

// This came with Safari 15. A browser that cannot run the script at all keeps the same notice.
if (CSS.supports("aspect-ratio", "1"))
	start();
