// What the server sends of a room. Only the type checker reads this file.

/** @typedef {{player: number, name: string, note: string, place: number, points: number, opponents: number, margin: number}} Standing */

/** @typedef {{number: number, names: string[], scores: number[], results: string[] | null, played: number, dealt: boolean}} Pairing */

/** @typedef {{round: number, opponent: string, scores: number[], result: string | null, review: number | null}} OwnMatch */

/**
 * @typedef {object} Room
 * @property {number} revision
 * @property {string} name
 * @property {import("../types.js").Rules} rules
 * @property {{rules: string[]}} words
 * @property {number | null} clock
 * @property {number} rounds
 * @property {number} round
 * @property {boolean} over
 * @property {Standing[]} standings
 * @property {Pairing[]} tables
 * @property {boolean} host
 * @property {number | null} player
 * @property {"in" | "left" | "removed" | null} status
 * @property {string | null} table
 * @property {OwnMatch[]} matches
 */

export {};
