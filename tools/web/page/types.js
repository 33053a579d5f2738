/** The messages of the cabinet, as docs/socket.md and docs/remote.md describe them. */

/**
 * @typedef {{code: string, message: string}} Trouble
 * @typedef {{name: string, color: string, level: number, lit: boolean}} Pad
 * @typedef {{cause: string, out: ?number, starts_over: boolean}} Mistake
 * @typedef {{game: string, outcome: string, cause: ?string, score: number, seconds: number, tickets: number, best: string, beat: ?number, winners: ?number[], place: Record<string, ?number>, preset: string, scoreboard: string, prompt_id: string}} Result
 *
 * @typedef {object} Frame The status, with what is lit. A stored value is null until it is known.
 * @property {string} event
 * @property {number} time
 * @property {string} name
 * @property {string} mode
 * @property {string} records
 * @property {string} phase
 * @property {string} prompt
 * @property {string} prompt_id
 * @property {string} hours
 * @property {?string} opens_at
 * @property {?string} closes_at
 * @property {string} digits
 * @property {string} game
 * @property {string[]} games
 * @property {string} preset
 * @property {string[]} presets
 * @property {?string} preset_until
 * @property {string} game_preset
 * @property {string[]} accepts
 * @property {string[]} obstacles
 * @property {number} round
 * @property {number} rounds
 * @property {number} completed
 * @property {number} progress
 * @property {number} length
 * @property {?number} lives
 * @property {number} hints
 * @property {?number} last_score
 * @property {?Result} result
 * @property {?Mistake} last_mistake
 * @property {number} game_id
 * @property {?number} started_at
 * @property {?number} period
 * @property {?number} period_coins
 * @property {?number} best
 * @property {?number} best_today
 * @property {?number} resume_round
 * @property {?number} credits
 * @property {number} coins_per_game
 * @property {?number} tickets_owed
 * @property {number} volume
 * @property {boolean} strict
 * @property {boolean} failed
 * @property {boolean} waiting
 * @property {?boolean} enabled
 * @property {?boolean} won
 * @property {boolean} win_output
 * @property {boolean} win_output_lost
 * @property {boolean} [read_only]
 * @property {boolean} [awaits_setup]
 * @property {boolean} [links]
 * @property {string[]} [link_names]
 * @property {boolean} [admin]
 * @property {boolean} [has_admin]
 * @property {number} [pad]
 * @property {number} [tries]
 * @property {number[]} [players]
 * @property {number[]} [answer]
 * @property {number[]} [entered]
 * @property {Trouble[]} faults
 * @property {Trouble[]} warnings
 * @property {Pad[]} pads
 * @property {number[]} segments
 * @property {number} tone
 * @property {boolean} buzz
 * @property {number} note
 *
 * @typedef {{event: string, pad?: number}} Happening An event that came before a frame.
 *
 * @typedef {{note: number[][], buzz: number[][], highest: number}} Voice
 *
 * @typedef {object} Setup
 * @property {Voice} voice
 * @property {string} version
 * @property {boolean} virtual
 * @property {number} normal_price
 * @property {boolean} has_price
 * @property {string[]} pad_presets
 * @property {boolean} win_output
 * @property {boolean} pulses
 * @property {boolean} tickets
 * @property {boolean} latches
 * @property {boolean} starts_enabled
 * @property {?{units: number, decimals: number, currency: string}} coin_value
 * @property {string[]} controls
 * @property {number[]} pitches
 * @property {Record<string, string>} descriptions
 * @property {Record<string, string[]>} traits
 *
 * @typedef {object} Status What the reply to `status` has beyond a frame.
 * @property {number} time
 * @property {number} run_id
 * @property {?string} today
 * @property {boolean} has_zone
 * @property {string} history_tag
 * @property {Setup} setup
 * @property {{name: string, state: string, detail: string}[]} devices
 *
 * @typedef {object} Cabinet All that a view draws from.
 * @property {Frame} frame
 * @property {Status} status
 * @property {boolean} awaitsSetup
 * @property {boolean} readOnly
 * @property {boolean} links
 * @property {string[]} linkNames The last word of each link.
 * @property {boolean} admin The page is signed in with admin_secret.
 * @property {boolean} hasAdmin
 *
 * @typedef {object} View
 * @property {string} name The id of its section.
 * @property {(cabinet: Cabinet) => void} draw Is called at each change, while the view is shown.
 * @property {(cabinet: Cabinet, events: Happening[]) => void} [follow] Is called for every frame.
 * @property {() => void} [leave] Is called when the view is no longer shown.
 * @property {() => void} [forget] Is called at sign-out, to drop what the next person must not see.
 *
 * @typedef {{plays: number, wins: number, best: number, points: number, credits_spent: number, timed_plays: number, play_ms: number, scores: number[]}} Score
 * @typedef {{date: string, coins?: number, free_credits?: ?number, hints: number, solves: number, unknown: string[], games: Record<string, Score>}} Row
 * @typedef {{rows: Row[], presets: string[], undated: Row, undated_in_range: Row, missing: {plays: number, coins?: number}, damaged: number, earliest: ?string, latest: ?string}} Report
 * @typedef {{games: Record<string, {scores: number[]}>, presets?: Record<string, Record<string, {scores: number[]}>>}} Stats
 * @typedef {{score: number, mistakes: ?number, seconds: ?number, time: ?string}} Placing
 * @typedef {{game: string, preset: string, today: Placing[], month: Placing[], ever: Placing[]}} Top
 * @typedef {{periods: Period[], earlier: {coins: number}}} Periods
 * @typedef {Record<string, string | number | null>} Period
 *
 * @typedef {Pick<Frame, "name" | "mode" | "game" | "preset" | "game_preset" | "phase" | "round" | "rounds" | "completed" | "progress" | "length" | "lives" | "prompt_id" | "obstacles" | "opens_at" | "credits" | "coins_per_game" | "won" | "result">} ShowStatus
 * @typedef {ShowStatus & Pick<Setup, "coin_value" | "normal_price" | "pad_presets"> & {version: string, languages: string[], colors: string[], pad_starts: boolean, boards?: Top[], spread?: ?number[]}} Show
 *
 * @typedef {object} Field One key of simon.ini.
 * @property {string} section
 * @property {string} key
 * @property {"text" | "list" | "sound" | "secret"} type
 * @property {?string} value Is empty if the file does not set it, and null if it is not shown.
 * @property {string} default
 * @property {boolean} [pins]
 * @property {(string | number)[]} [limits]
 * @property {string[]} [choices]
 *
 * @typedef {{section: string, key: string, was: ?string, value: string}} Change `was` is the value that its author saw.
 * @typedef {{error: boolean, message: string, line?: number, section?: string, key?: string}} Problem
 *
 * @typedef {{name: string, use: string}} HeaderPin
 *
 * @typedef {object} Form
 * @property {number} revision
 * @property {HeaderPin[]} header
 * @property {string[]} zones
 * @property {Field[]} fields
 * @property {string[]} preset_keys
 * @property {{name: string, values: Record<string, ?string>}[]} presets
 * @property {Problem[]} problems
 * @property {{name: string, size: number}[]} sounds
 * @property {string[]} cards
 *
 * @typedef {{restart: boolean, revision: number, state: string, waits_until: ?string, host: string, wifi: ?string, hotspot: ?string}} SettingsState
 *
 * @typedef {object} Editor What the parts of Settings may do with the form.
 * @property {() => Promise<void>} reload
 * @property {() => void} redraw
 * @property {(changes: Change[]) => Promise<string>} save
 * @property {(id: string, value: string) => Promise<string>} saveOne Resolves to the reason if it fails, or "".
 */
export {};
