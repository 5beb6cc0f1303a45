// The grid as a control: strokes with a pointer or the keys, and panning and zooming.

import { element } from "../dom.js";
import { blank, onClick } from "./dom.js";
import { drawOverlay, drawPlan } from "./drawing.js";
import { MARKS, ROLES } from "./legend.js";
import { line, rectangle } from "./strokes.js";
import { Viewport } from "./viewport.js";

/** @import { Camera } from "./drawing.js" */
/** @import { Cell, Diagnostic, Plan } from "./types.js" */
/** @import { Point } from "./viewport.js" */

/**
 * @typedef {object} GridActions
 * @property {() => string | undefined} brush Nothing while the tool is the camera.
 * @property {(cells: Cell[], brush: string) => void} paint
 * @property {(cell: Cell) => void} stand
 */

const ZOOM_STEP = 1.5;
/** A press that moves fewer pixels than this is a click. */
const SLOP = 5;
/** Nobody can aim at a cell of fewer pixels than this, so a click zooms in. */
const MIN_AIMED_SCALE = 5;
/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Grid {
  #canvas = element("#grid", HTMLCanvasElement);
  #viewport = new Viewport(this.#canvas);
  #actions;
  /** @type {Plan | null} */
  #plan = null;
  /** @type {Diagnostic[]} */
  #faults = [];
  /** @type {Camera | undefined} */
  #camera;
  /** @type {Cell | undefined} */
  #cursor;
  /** Where each pointer that is down was last. @type {Map<number, Point>} */
  #pointers = new Map();
  /** What one pointer has done so far. With no brush it pans. @type {{ start: Point, brush?: string, cells: Cell[] } | undefined} */
  #press;
  /** Strokes that have ended, and are not in the plan yet. @type {Cell[]} */
  #sent = [];
  /** @type {"plan" | "overlay" | undefined} */
  #due;

  /** @param {GridActions} actions */
  constructor(actions) {
    this.#actions = actions;
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#up(event));
    canvas.addEventListener("pointerleave", () => this.#point(undefined));
    canvas.addEventListener("blur", () => this.#point(undefined));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a slow wheel with Ctrl.
      this.#zoom(Math.exp(-Math.min(40, Math.max(-40, event.deltaY)) / (event.ctrlKey ? 100 : 200)), pointOf(event));
    }, { passive: false });
    onClick("zoom-in", () => this.#zoom(ZOOM_STEP));
    onClick("zoom-out", () => this.#zoom(1 / ZOOM_STEP));
    onClick("fit", () => this.fit());
    new ResizeObserver(() => this.#redraw("plan")).observe(canvas);
  }

  /**
   * @param {Plan | null} plan
   * @param {Diagnostic[]} faults
   */
  show(plan, faults) {
    [this.#plan, this.#faults, this.#sent] = [plan, faults, []];
    Object.assign(element("#no-grid", HTMLElement), { hidden: plan !== null, textContent: "No grid can be read from the text." });
    if (plan) this.#viewport.setGrid(plan);
    this.#point(this.#cursor);
    this.#redraw("plan");
  }

  /** @param {Camera | undefined} camera */
  showCamera(camera) {
    this.#camera = camera;
    this.#redraw("overlay");
  }

  fit() {
    this.#viewport.fit();
    this.#redraw("plan");
  }

  /** @param {Cell} cell */
  reveal(cell) {
    this.#viewport.reveal(cell);
    this.#point(cell);
    this.#redraw("plan");
  }

  /** @param {number} factor */
  #zoom(factor, at = { x: this.#canvas.clientWidth / 2, y: this.#canvas.clientHeight / 2 }) {
    this.#viewport.move(at, at, factor);
    this.#redraw("plan");
  }

  #canAim() {
    return this.#viewport.sight().scale >= MIN_AIMED_SCALE;
  }

  /** A stroke starts no further out than this, so that it leaves no blank row. @param {Cell} cell */
  #isInReach([x, y]) {
    return this.#plan !== null && x >= -1 && y >= -1 && x <= this.#plan.width && y <= this.#plan.height;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const start = pointOf(event);
    const cell = this.#viewport.cellAt(start);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, start);
    const brush = event.button === 0 && this.#canAim() && this.#isInReach(cell) ? this.#actions.brush() : undefined;
    // A second finger turns a stroke into a pinch.
    this.#press = this.#pointers.size === 1 ? { start, brush, cells: [cell] } : undefined;
    this.#point(cell);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to, press] = [this.#pointers.get(event.pointerId), pointOf(event), this.#press];
    const cell = this.#viewport.cellAt(to);
    if (!from || press?.brush) this.#point(cell);
    if (!from || (press && distance(press.start, to) < SLOP && press.start === from)) return;
    this.#pointers.set(event.pointerId, to);
    if (press?.brush) {
      const [first = cell, last = cell] = [press.cells[0], press.cells.at(-1)];
      const isFilled = press.brush === "floor" || press.brush === " ";
      press.cells = event.shiftKey ? rectangle(first, cell, isFilled) : [...press.cells, ...line(last, cell)];
      return;
    }
    this.#press = undefined;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const middle = (/** @type {Point} */ it) => (other ? { x: (it.x + other.x) / 2, y: (it.y + other.y) / 2 } : it);
    this.#viewport.move(middle(from), middle(to), other ? distance(other, to) / (distance(other, from) || 1) : 1);
    this.#redraw("plan");
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#pointers.delete(event.pointerId);
    this.#press = undefined;
    if (press && event.type === "pointerup") {
      if (this.#canAim() || event.button !== 0) this.#use(press.cells, press.brush);
      else this.reveal(this.#viewport.cellAt(press.start));
    }
    this.#redraw("overlay");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || !this.#plan) return;
    const [arrow, { key }] = [ARROWS[event.key], event];
    const [x, y] = this.#cursor ?? [Math.floor(this.#camera?.x ?? 0), Math.floor(this.#camera?.y ?? 0)];
    /** @type {Cell} */
    const cell = arrow ? [x + arrow[0], y + arrow[1]] : [x, y];
    if (!arrow && !/^([ -~]|Enter|Delete|Backspace)$/.test(key)) return;
    event.preventDefault();
    if (!this.#isInReach(cell)) return;
    this.reveal(cell);
    if (key === "Enter" || key === " ") this.#use([cell], this.#actions.brush());
    else if (!arrow) this.#use([cell], key.length === 1 ? key : " ");
  }

  /**
   * @param {Cell[]} cells
   * @param {string | undefined} brush
   */
  #use(cells, brush) {
    if (!brush) return cells.forEach(this.#actions.stand);
    this.#sent = [...this.#sent, ...cells];
    this.#actions.paint(cells, brush);
    const [columns, rows] = [0, 1].map((axis) => cells.reduce((most, cell) => Math.max(most, -cell[axis]), 0));
    if (brush === " " || columns + rows === 0) return;
    // The grid has grown to the west or the north, and all that is on it keeps its place.
    this.#viewport.shift([columns, rows]);
    this.#cursor &&= [this.#cursor[0] + columns, this.#cursor[1] + rows];
    if (this.#camera) this.#actions.stand([Math.floor(this.#camera.x) + columns, Math.floor(this.#camera.y) + rows]);
  }

  /** @param {Cell | undefined} cell */
  #point(cell) {
    this.#cursor = cell && this.#isInReach(cell) ? cell : undefined;
    const [label, text] = [element("#cell", HTMLElement), this.#plan ? describe(this.#plan, this.#cursor) : ""];
    if (label.textContent !== text) label.textContent = text;
    this.#redraw("overlay");
  }

  /** @param {"plan" | "overlay"} layer */
  #redraw(layer) {
    if (!this.#due) requestAnimationFrame(() => this.#draw());
    if (this.#due !== "plan") this.#due = layer;
  }

  #draw() {
    const sight = this.#viewport.sight();
    const cleared = (/** @type {HTMLCanvasElement} */ canvas) => {
      const pen = blank(canvas, canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio);
      const scale = sight.scale * devicePixelRatio;
      pen.setTransform(scale, 0, 0, scale, -sight.left * scale, -sight.top * scale);
      return pen;
    };
    // While the text has no grid, the last one stays, dimmed.
    if (this.#due === "plan" && this.#plan) drawPlan(cleared(element("#plan", HTMLCanvasElement)), this.#plan, sight);
    const strokes = [...this.#sent, ...(this.#press?.brush ? this.#press.cells : [])];
    drawOverlay(cleared(this.#canvas), sight.scale, { faults: this.#faults, camera: this.#camera, cursor: this.#cursor, strokes });
    this.#due = undefined;
  }
}

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Plan} plan
 * @param {Cell | undefined} cell
 */
function describe({ width, height, symbols, roles, marks }, cell) {
  if (!cell) return `${width} by ${height}`;
  const [x, y] = cell;
  if (x < 0 || y < 0 || x >= width || y >= height) return "Outside: a stroke here makes the grid larger";
  const at = y * width + x;
  const what = `${String.fromCharCode(symbols[at] ?? 0)} ${ROLES[roles[at] ?? 0]?.name ?? ""}`.trim();
  return [`Row ${y + 1}, column ${x + 1}: ${what}`, MARKS[marks[at] ?? 0]?.name].filter(Boolean).join(", ");
}
