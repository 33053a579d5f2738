/** The parts of Settings that are not keys: the clock and Wi-Fi. */
import { send } from "./api.js";
import { $, capital, find, onClick, remark, setText } from "./dom.js";
import { idOf } from "./fields.js";
import { ask } from "./question.js";

/** @import { Cabinet, Editor, Form, SettingsState } from "./types.js" */

/** What a phone's keyboard, or a paste, adds without being asked. */
const DOUBTFUL = /^\s|\s$|[‘’“”\u00a0\p{Cf}]/u;
/** @type {Record<string, string>} */
const CHIPS = {
	written: "It was also written to the clock chip, which keeps it through a power-off if the chip has a battery",
	none: "This cabinet has no clock chip, so the time will be lost at power-off. To keep it, fit a DS3231 clock module with a battery",
	failed: "The clock chip did not take it, so the time will be lost at power-off; check the chip's wiring",
};

/** @type {{form: Form, state: SettingsState, editor: Editor}} */
let shown;
const wifiName = find("#wifi-name", HTMLInputElement), wifiPassword = find("#wifi-password", HTMLInputElement);

/**
 * @param {string} part
 * @param {string} text
 */
const say = (part, text) => setText($(`#${part}-result`), `${capital(text.replace(/\.$/, ""))}.`);
/** @param {string} id */
const savedValue = id => shown.form.fields.find(field => idOf(field) === id)?.value;

async function setClock() {
	const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
	say("clock", "setting the clock");
	const reply = await send("POST", "clock", { time: Math.round(Date.now() / 1000) });
	const result = reply.ok ? `the clock is set. ${CHIPS[reply.chip]}` : `the clock was not set: ${reply.message}`;
	const saved = savedValue("hours timezone") ?? "";
	const saveZone = async () => {
		const refusal = saved === zone ? "" : await shown.editor.saveOne("hours timezone", zone);
		say("clock", `${result}. ${refusal ? `The time zone ${zone} was refused. ${refusal}` : `The time zone is saved as ${zone}`}`);
	};
	if (["", "system", zone].includes(saved))
		return saveZone();
	say("clock", `${result}. The time zone stays ${saved}`);
	ask({ text: `Change the time zone to ${zone}?`, effect: `That is this device's zone. The cabinet has ${saved}.`, yes: "Change it" }, saveZone);
}

/** @param {object} request */
async function sendWifi(request) {
	const reply = await send("POST", "wifi", request);
	say("wifi", reply.ok ? "saved. The result shows above" : reply.message);
	if (reply.ok)
		wifiPassword.value = "";
}

function joinNetwork() {
	const saved = savedValue("web listen") ?? "", listen = saved.startsWith("0.0.0.0") ? saved : "0.0.0.0:8080";
	const request = { name: wifiName.value, password: wifiPassword.value };
	if (find("#wifi-open", HTMLInputElement).checked === Boolean(request.password))
		return say("wifi", "type the network's password, or tick that it has none, but not both");
	ask({
		text: `Join ${request.name}?`, yes: "Join it",
		effect: [
			...Object.entries(request).filter(([, value]) => DOUBTFUL.test(value)).map(([part]) =>
				`The ${part} has a space at one end, a curly quote or an invisible character. It is kept exactly; check that it is meant.`),
			`If it joins, its hotspot ends. Then connect this device to ${request.name}, and open http://${shown.state.host}.local:${listen.split(/[: ]/).pop()}.`,
			"If it fails, the hotspot comes up within a few minutes, and this page says why.",
			"Do not choose a guest network that keeps its devices apart: you could not reach the console there.",
			"Service page t3 shows the cabinet's address, and pad 1 brings the hotspot back from there.",
			listen === saved ? "" : "The console will then be open to every network that the cabinet is on.",
			"A fixed address in simon-wifi.txt is not carried over.",
		].join(" "),
	}, async () => {
		const refusal = listen === saved ? "" : await shown.editor.saveOne("web listen", listen);
		return refusal ? say("wifi", refusal) : sendWifi(request);
	});
}

/**
 * @param {Form} form
 * @param {SettingsState} state
 * @param {Cabinet} cabinet
 * @param {Editor} editor
 */
export function drawUpkeep(form, state, cabinet, editor) {
	const clock = cabinet.status.devices.find(device => device.name === "clock");
	shown = { form, state, editor };
	setText($("#clock-state"), `The cabinet's clock: ${clock?.detail ?? "not known"}.`);
	$("#no-clock").hidden = clock?.state !== "cannot be checked";
	$("#restart").hidden = !state.restart;
	$("#wifi").hidden = state.wifi === null;
	setText($("#wifi-state"), `${capital(state.wifi ?? "")}.`);
	setText($("#hotspot-state"), `Hotspot: ${state.hotspot ?? "not known"}.`);
}

onClick("#set-clock", setClock);
onClick("#no-clock button", async () => {
	await setClock();
	$("#clock-result").scrollIntoView({ block: "center" });
});
onClick("#restart button", () => ask({
	text: "Restart the cabinet?", effect: "A game that is being played ends. This page connects again when the cabinet is back.", yes: "Restart it",
}, async () => {
	const reply = await send("POST", "restart");
	remark(reply.ok ? "The cabinet is restarting." : reply.message);
}));
onClick("#wifi-forget", () => ask({
	text: "Forget the venue's network?", effect: "The cabinet leaves it, and opens its own hotspot.", yes: "Forget it",
}, () => sendWifi({ forget: true })));
$("#wifi").addEventListener("submit", event => {
	event.preventDefault();
	joinNetwork();
});
