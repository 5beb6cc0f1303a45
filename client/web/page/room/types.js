// The shapes that the room's modules share. `src/room/verdict.rs` makes those of a verdict.

/** @typedef {[x: number, y: number]} Cell */

/**
 * What changes as a project is edited. A file's name is its path from the project's top.
 * @typedef {object} Work
 * @property {string} id
 * @property {string} title
 * @property {string} map The one that is judged and played. Empty until one is chosen.
 * @property {Map<string, string>} texts The `.cub` files that have been in the editor.
 * @property {boolean} isEdited
 * @property {number} changed When it was last stored.
 */

/**
 * A project's files as they were given.
 * @typedef {object} Originals
 * @property {Blob} [zip]
 * @property {Map<string, Blob>} loose
 */

/** @typedef {{ work: Work, originals: Originals }} Project */
/** @typedef {{ name: string, error: string | null }} ListedMap */
/** @typedef {{ name: string, text: string }} Sample */
/** @typedef {{ name: string, type: string, description: string, hasPicture: boolean }} KitName */

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} file
 * @property {{ line: number, column: number, length: number } | null} place
 * @property {string} message
 * @property {string} help
 * @property {Cell | null} cell
 * @property {Cell | null} viewpoint Where the cell can be seen from.
 * @property {boolean} needsWall
 */

/**
 * @typedef {object} GridFacts
 * @property {number} width
 * @property {number} height
 * @property {{ symbol: string, role: number, picture: string | null }[]} legend
 * @property {Record<string, { symbol: string, declaration: string | null } | undefined>} spellings
 */

/**
 * @typedef {object} Verdict
 * @property {{ errors: number, warnings: number }[]} counts For each rule set.
 * @property {Diagnostic[]} diagnostics For the one that is shown.
 * @property {string[]} includes
 * @property {GridFacts | null} grid
 */

/**
 * A grid, ready to draw. Each layer has a byte for each cell, in reading order.
 * @typedef {object} Layers
 * @property {Uint8Array} symbols
 * @property {Uint8Array} roles
 * @property {Uint8Array} marks
 * @property {ImageBitmap} overview A pixel for each cell.
 * @property {Map<string, ImageBitmap>} pictures By symbol.
 */

/** @typedef {GridFacts & Layers} Plan */

export {};
