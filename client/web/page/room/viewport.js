// Which part of the grid is in sight. It holds the whole grid until somebody zooms or pans.

/** @import { Sight } from "./drawing.js" */
/** @import { Cell } from "./types.js" */
/** @typedef {{ x: number, y: number }} Point In pixels, from the canvas's top left. */

/** Pixels to a cell. */
const [MAX_FITTED_SCALE, MAX_SCALE, MIN_WORKING_SCALE] = [56, 96, 22];
/** Room round the grid, in cells, for it to be drawn larger. */
const MARGIN = 1.1;
/** More room, in pixels, for the ring round a fault at the edge. */
const PADDING = 16;

export class Viewport {
  #canvas;
  #size = { width: 1, height: 1 };
  /** The cell in the middle, and the pixels to a cell. @type {{ x: number, y: number, scale: number } | undefined} */
  #chosen;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** @param {{ width: number, height: number }} size */
  setGrid({ width, height }) {
    this.#size = { width, height };
  }

  fit() {
    this.#chosen = undefined;
  }

  #fitted() {
    const [{ width, height }, { clientWidth, clientHeight }] = [this.#size, this.#canvas];
    const scale = Math.min((clientWidth - PADDING) / (width + 2 * MARGIN), (clientHeight - PADDING) / (height + 2 * MARGIN), MAX_FITTED_SCALE);
    return { x: width / 2, y: height / 2, scale: scale > 0 ? scale : 1 };
  }

  /** @returns {Sight} */
  sight() {
    const { x, y, scale } = this.#chosen ?? this.#fitted();
    const [across, down] = [this.#canvas.clientWidth / scale / 2, this.#canvas.clientHeight / scale / 2];
    return { left: x - across, top: y - down, right: x + across, bottom: y + down, scale };
  }

  /** @param {Point} point @returns {Cell} */
  cellAt({ x, y }) {
    const { left, top, scale } = this.sight();
    return [Math.floor(left + x / scale), Math.floor(top + y / scale)];
  }

  /**
   * Zooms by a factor, and moves what lay at one point to another.
   * @param {Point} from
   * @param {Point} to
   */
  move(from, to, factor = 1) {
    const { left, top, scale: old } = this.sight();
    const scale = Math.min(MAX_SCALE, Math.max(this.#fitted().scale / 2, old * factor));
    const x = left + from.x / old + (this.#canvas.clientWidth / 2 - to.x) / scale;
    const y = top + from.y / old + (this.#canvas.clientHeight / 2 - to.y) / scale;
    const within = (/** @type {number} */ at, /** @type {number} */ size) => Math.min(size, Math.max(0, at));
    this.#chosen = { x: within(x, this.#size.width), y: within(y, this.#size.height), scale };
  }

  /** Brings a cell into sight, large enough to work on. @param {Cell} cell */
  reveal([x, y]) {
    const { left, top, right, bottom, scale } = this.sight();
    if (scale >= MIN_WORKING_SCALE / 2 && x >= left && y >= top && x + 1 <= right && y + 1 <= bottom) return;
    this.#chosen = { x: x + 0.5, y: y + 0.5, scale: Math.max(scale, MIN_WORKING_SCALE) };
  }

  /** Keeps the same cells in sight when the grid gains columns and rows before them. @param {Cell} gain */
  shift([columns, rows]) {
    if (this.#chosen) this.#chosen = { ...this.#chosen, x: this.#chosen.x + columns, y: this.#chosen.y + rows };
  }
}
