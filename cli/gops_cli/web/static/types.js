// What the server sends. Only the type checker reads this file; docs/serving.md explains the keys.

/**
 * @typedef {object} Rules
 * @property {number} cards
 * @property {number} players
 * @property {string} ties
 * @property {boolean} first_to_target
 * @property {boolean} open_discards
 * @property {string} prize_order
 * @property {boolean} open_bids
 */

/**
 * @typedef {object} Round
 * @property {number} prize
 * @property {number} stake
 * @property {number[]} bids A hidden one is 0.
 * @property {number[]} tied
 * @property {number | null} winner
 */

/**
 * @typedef {object} Seats
 * @property {(string | null)[]} names
 * @property {(string | null)[]} bots
 * @property {Rules} rules
 * @property {number | null} clock
 * @property {number} host
 * @property {{rules: string[]}} words
 */

/** @typedef {Seats & {revision: number, match: 0, over: false, seat: number, away: boolean[]}} Undealt */

/** @typedef {Partial<Seats> & {invite: string, local: boolean, seated: boolean, had_seat: boolean, free: number, room?: string}} Invitation */

/**
 * @typedef {object} View
 * @property {number} revision
 * @property {"saved" | "guided" | "practice"} kind
 * @property {string | null} room
 * @property {number} seat
 * @property {number[]} mine
 * @property {string[]} names
 * @property {(string | null)[]} bots
 * @property {boolean[]} away
 * @property {Rules} rules
 * @property {number | null} goal
 * @property {number} match
 * @property {number} round
 * @property {number} prize
 * @property {number} pot
 * @property {number[]} carried
 * @property {number[] | null} later
 * @property {number[]} hand
 * @property {number[][] | null} hands
 * @property {number | null} bid
 * @property {boolean[]} laid
 * @property {number[] | null} race
 * @property {(number | null)[]} countdowns
 * @property {number} starts_in
 * @property {number[]} scores
 * @property {number[][]} piles
 * @property {Round[]} rounds
 * @property {Round | null} last
 * @property {number | null} clinched
 * @property {boolean} can_hint
 * @property {boolean} over
 * @property {string[] | null} results
 * @property {number[]} wins
 * @property {boolean[]} rematch
 * @property {("resigned" | "absent" | "clinched" | null)[]} absences
 * @property {boolean[]} overdue
 * @property {boolean[]} gone
 * @property {number | null} clock
 * @property {number | null} seconds_left
 * @property {{text: string, card: number | null} | null} guide
 * @property {{rules: string[], resigning: string, late?: string, bids?: string, outcome?: string, clinch?: string, result?: string, note?: string}} words
 */

/** @typedef {[card: number, share: string][]} Mix */

/** @typedef {{heading: string, rules: string, figures: Record<string, string>}} Statistics */

/**
 * @typedef {object} Home
 * @property {boolean} owner
 * @property {boolean} cookies
 * @property {string} name
 * @property {{sound: boolean, animation: boolean}} switches
 * @property {{bots: string[], people: string[], rules: Rules, lots: boolean, remember: boolean}} choices
 * @property {{seat: string, name: string, about: string}[]} bots
 * @property {Record<string, Rules>} presets
 * @property {string[]} tips
 * @property {Record<string, string>} keys
 * @property {Record<string, number>} card_keys
 * @property {string[][]} controls
 * @property {{match: number, people: string[], text: string, abandoning: string}[]} unfinished
 * @property {{table: string, text: string, over: boolean}[]} tables
 * @property {{room: string, name: string}[]} rooms
 */

/**
 * @typedef {object} Judged
 * @property {string} verdict
 * @property {string} text
 * @property {string} reason
 * @property {number} chance
 * @property {string} chance_text
 * @property {boolean} exact
 * @property {Mix} mix
 * @property {Record<string, string>} parts
 */

/** @typedef {Round & {scores: number[], later: number[], hands: number[][], text: string, judged?: Judged}} ReviewedRound */

/**
 * @typedef {object} Review
 * @property {string} title
 * @property {string} result
 * @property {string} rules
 * @property {string} ties
 * @property {number} cards
 * @property {string[]} names
 * @property {number} seat
 * @property {number[]} mine
 * @property {ReviewedRound[]} rounds
 * @property {string | null} note
 * @property {string} whose
 * @property {{cause: string, advice: string, round: number | null} | null} summary
 * @property {Record<string, string>} totals
 * @property {string | null} key
 * @property {number[]} worst
 * @property {string[]} worst_text
 * @property {string | null} habits_text
 * @property {string[][]} habits
 */

/**
 * @typedef {object} HistoryLine
 * @property {number} id
 * @property {number} number
 * @property {string} status
 * @property {string} [started]
 * @property {string} [players]
 * @property {string | null} [player]
 * @property {string} [rules]
 * @property {string} [score]
 * @property {boolean} [review]
 * @property {boolean} [resume]
 */

/**
 * @typedef {object} Puzzle
 * @property {string} title
 * @property {string} day
 * @property {number} level
 * @property {number[]} mine
 * @property {number[]} theirs
 * @property {number} prize
 * @property {number[]} later
 * @property {number | null} refuted_by
 * @property {boolean} solved
 * @property {string} standing
 * @property {string} text
 * @property {string} streak
 */

export {};
