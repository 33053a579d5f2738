/** What Settings calls its keys and sections, for an owner. Any other key has its own name. */
import { capital } from "./dom.js";

/** By section and key, or by key alone: a label, and perhaps help to replace that of the manual. @type {Record<string, string[]>} */
const KEYS = {
	"cabinet name": ["Name", "The console, the reports and the hotspot show it."],
	"cabinet games": ["Games", "The one that you tick first is played at power-on."],
	"cabinet pads": ["Number of pads"],
	"cabinet pad_presets": ["Preset for each pad"],
	"cabinet coins_per_game": ["Price, in coin pulses", "0 is free play."],
	"cabinet coin_value": ["Value of one coin pulse"],
	"cabinet abandon": ["End a game that was left, after"],
	"cabinet attract": ["Begin the light show after"],
	"audio volume": ["Volume", "How loud the cabinet is."],
	"audio device": ["Sound card"],
	"display driver": ["Kind of digits"],
	"hours open": ["Opening hours", "At other times the cabinet is dark and silent. Leave it empty to stay open."],
	"hours closed_on": ["Closed on", "Holidays. Pick a day, and add it."],
	"hours timezone": ["Time zone", "For opening hours and the days of the reports. It also gives Wi-Fi its country."],
	"hours clock_module": ["Battery clock (DS3231)", "With one, the time outlasts a power-off. Wire SDA to GPIO2 and SCL to GPIO3."],
	"tickets per_round": ["Tickets for each round"],
	"tickets per_win": ["Tickets for a win"],
	"tickets least": ["Fewest tickets"],
	"tickets most": ["Most tickets"],
	"outputs win": ["Win relay or lock"],
	"outputs win_hold": ["How long the win relay stays on"],
	"web show": ["Screen for the public"],
	"web secret": ["Password for staff"],
	"web admin_secret": ["Password for Settings"],
	"hotspot password": ["Password of the hotspot"],
	steps: ["Rounds to win", "The game is won after this many rounds."],
	lengths: ["Length of each round"],
	timeout: ["Time for each press"],
	note_length: ["Speed", "How long each note lasts at first."],
	sequence: ["Sequence", "Tap the pads in their order. It needs a pad for each round. Clear it for a new one in each game."],
	stage1: ["Code", "Tap the pads in their order."],
};

/** @type {Record<string, string>} */
const SECTIONS = {
	audio: "Sound", buttons: "Button timing", controls: "Other buttons and switches", display: "Digits", mqtt: "MQTT",
	outputs: "Other lamps, relays and locks", pixels: "Colour pixels", show: "Screen for the public", sounds: "Sound files", web: "Console",
};

/** @type {(section: string, key: string) => string[]} */
const entry = (section, key) => KEYS[`${section} ${key}`] ?? KEYS[key] ?? [];
/** @type {(section: string, key: string) => string} */
export const labelOf = (section, key) => entry(section, key)[0] ?? capital(key.replace(/_/g, " "));
/** @type {(section: string, key: string) => string | undefined} */
export const ownerHelp = (section, key) => entry(section, key)[1];
/** @param {string} section */
export const titleOf = section => SECTIONS[section] ?? capital(section);
