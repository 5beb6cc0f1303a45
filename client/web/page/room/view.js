// The live view. A frame is drawn only when the map has changed or the camera moves.

import { element } from "../dom.js";
import { blank } from "./dom.js";
import { ask, coalesced, inTurn } from "./engine.js";

/** @import { Camera } from "./drawing.js" */
/** @import { Cell } from "./types.js" */

const MAX_WIDTH = 960;
const TICK_MS = 1000 / 60;
/** After a stall, the camera goes no further than in so many ticks. */
const MAX_TICKS = 6;
const [DEGREES_PER_TICK, DEGREES_PER_PIXEL] = [2.5, 0.35];
/** A drag upward walks, at full speed from the second of these distances. */
const [DEAD_PIXELS, FULL_PIXELS] = [12, 60];
const KEYS = {
  forward: [["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]],
  strafe: [["KeyD"], ["KeyA"]],
  turn: [["ArrowRight", "KeyE"], ["ArrowLeft", "KeyQ"]],
};

export class View {
  #canvas = element("#view", HTMLCanvasElement);
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {{ x: number, startY: number, forward: number } | undefined} */
  #drag;
  #turn = 0;
  #yaw = 0;
  /** The time that the camera has been moved up to. */
  #clock = 0;
  #hasMap = false;
  #onMove;
  #redraw = coalesced(() => this.#frame());

  /** @param {(camera: Camera) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    const canvas = this.#canvas;
    canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !Object.values(KEYS).flat(2).includes(event.code)) return;
      event.preventDefault();
      this.#wake();
      this.#held.add(event.code);
    });
    canvas.addEventListener("keyup", (event) => this.#held.delete(event.code));
    canvas.addEventListener("blur", () => this.#held.clear());
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#wake();
      this.#drag = { x: event.clientX, startY: event.clientY, forward: 0 };
    });
    canvas.addEventListener("pointermove", ({ clientX, clientY, isPrimary }) => {
      if (!this.#drag || !isPrimary) return;
      const { x, startY } = this.#drag;
      const speed = Math.max(0, Math.abs(startY - clientY) - DEAD_PIXELS) / (FULL_PIXELS - DEAD_PIXELS);
      this.#turn += (clientX - x) * DEGREES_PER_PIXEL;
      this.#drag = { x: clientX, startY, forward: Math.sign(startY - clientY) * speed };
    });
    canvas.addEventListener("lostpointercapture", () => (this.#drag = undefined));
    new ResizeObserver(this.#redraw).observe(canvas);
  }

  /** Call when a map has been judged. */
  refresh() {
    this.#hasMap = true;
    this.#redraw();
  }

  /**
   * @param {Cell} cell
   * @param {Cell} [target] What to face.
   */
  stand(cell, target = cell) {
    const [east, south] = [target[0] - cell[0], target[1] - cell[1]];
    inTurn(() => ask("stand", cell, east || south ? (Math.atan2(south, east) * 180) / Math.PI : this.#yaw));
    this.#redraw();
  }

  #isMoving() {
    return this.#held.size > 0 || this.#drag !== undefined;
  }

  #wake() {
    if (this.#isMoving()) return;
    this.#clock = performance.now() - TICK_MS;
    this.#redraw();
  }

  async #frame() {
    if (!this.#hasMap) return;
    const ticks = Math.floor((performance.now() - this.#clock) / TICK_MS);
    this.#clock += ticks * TICK_MS;
    const axis = (/** @type {string[][]} */ [more = [], less = []]) =>
      Number(more.some((key) => this.#held.has(key))) - Number(less.some((key) => this.#held.has(key)));
    const step = {
      forward: axis(KEYS.forward) + (this.#drag?.forward ?? 0),
      strafe: axis(KEYS.strafe),
      turn: this.#turn + axis(KEYS.turn) * DEGREES_PER_TICK * Math.min(ticks, MAX_TICKS),
      ticks: Math.min(ticks, MAX_TICKS),
    };
    this.#turn = 0;
    const canvas = this.#canvas;
    const ratio = Math.min(devicePixelRatio, MAX_WIDTH / (canvas.clientWidth || 1));
    const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
    const { camera, picture } = await ask("frame", step, width, height);
    const pen = blank(canvas, width, height);
    if (picture) pen.drawImage(picture, 0, 0);
    picture?.close();
    this.#yaw = camera.yaw;
    this.#onMove(camera);
    if (this.#isMoving()) requestAnimationFrame(this.#redraw);
  }
}
