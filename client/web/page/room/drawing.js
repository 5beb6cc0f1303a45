// Draws a grid from above, in two layers, so that the pointer and the camera can move cheaply.
// Each pen is scaled so that one unit is one cell.

import { blank, make } from "./dom.js";
import { MARKS, ROLES, Role, TRAIL } from "./legend.js";

/** @import { Cell, Diagnostic, Plan } from "./types.js" */
/** @typedef {{ left: number, top: number, right: number, bottom: number, scale: number }} Sight */
/** @typedef {{ x: number, y: number, yaw: number }} Camera */

/** With fewer pixels to a cell than these, it is a plain colour, and it has no letter. */
const [MIN_PICTURE_PIXELS, MIN_LETTER_PIXELS] = [9, 20];
const HALF_VIEW = (33 * Math.PI) / 180;
const ACCENT = "#54dcf0";
const INK = "#070d15";
/** It points east. */
const ARROW = new Path2D("M.4 0-.3 .3-.12 0-.3-.3z");

/** @param {number} role */
const colourOf = (role) => ROLES[role]?.colour ?? INK;

/**
 * Fills the unit square.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} symbol
 * @param {number} role
 * @param {ImageBitmap | undefined} picture
 */
export function drawCell(pen, symbol, role, picture) {
  const isBlock = [Role.WALL, Role.DOOR, Role.ELEVATOR, Role.UNKNOWN].includes(role);
  const quarterTurns = role === Role.SPAWN ? ["E", "S", "W", "N"].indexOf(symbol) : -1;
  pen.fillStyle = colourOf(isBlock ? role : Role.FLOOR);
  pen.fillRect(0, 0, 1, 1);
  if (picture) {
    // A door keeps a rim of its colour, since its picture is much like a wall's.
    const rim = role === Role.WALL ? 0 : 0.08;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, rim, rim, 1 - 2 * rim, 1 - 2 * rim);
  } else if (quarterTurns >= 0) {
    const arrow = new Path2D();
    arrow.addPath(ARROW, new DOMMatrix().translate(0.5, 0.5).rotate(90 * quarterTurns));
    pen.fillStyle = colourOf(role);
    pen.fill(arrow);
  } else if (!isBlock) {
    drawDisc(pen, 0.5, 0.5, 0.28, colourOf(role));
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {Sight} sight
 */
export function drawPlan(pen, plan, { left, top, right, bottom, scale }) {
  if (scale < MIN_PICTURE_PIXELS) {
    pen.imageSmoothingEnabled = scale < 1;
    pen.drawImage(plan.overview, 0, 0);
    return;
  }
  // Each look is drawn once, and then copied pixel for pixel, which is quick with no GPU too.
  /** @type {Map<number, HTMLCanvasElement>} */
  const tiles = new Map();
  const pixels = scale * devicePixelRatio;
  pen.resetTransform();
  for (let y = Math.max(0, Math.floor(top)); y < Math.min(plan.height, bottom); y++) {
    for (let x = Math.max(0, Math.floor(left)); x < Math.min(plan.width, right); x++) {
      const at = y * plan.width + x;
      const [code, role, mark] = [plan.symbols[at], plan.roles[at], plan.marks[at]];
      const look = (code << 16) | (role << 8) | mark;
      const tile = tiles.get(look) ?? tileOf(String.fromCharCode(code), role, mark, plan, scale);
      tiles.set(look, tile);
      pen.drawImage(tile, Math.round((x - left) * pixels), Math.round((y - top) * pixels));
    }
  }
}

/**
 * @param {string} symbol
 * @param {number} role
 * @param {number} mark
 * @param {Plan} plan
 * @param {number} scale
 */
function tileOf(symbol, role, mark, { pictures }, scale) {
  // The pixel that is left over parts it from the next.
  const [tile, side] = [make("canvas", {}), Math.round(scale * devicePixelRatio) - 1];
  const pen = blank(tile, side, side);
  pen.scale(side, side);
  if (role !== Role.VOID) drawCell(pen, symbol, role, pictures.get(symbol));
  if (mark) drawMark(pen, mark);
  if (scale >= MIN_LETTER_PIXELS && !" 01".includes(symbol)) drawLetter(pen, symbol, scale);
  return tile;
}

/** @param {CanvasRenderingContext2D} pen @param {number} mark */
function drawMark(pen, mark) {
  const colour = MARKS[mark]?.colour ?? INK;
  if (mark === TRAIL) return drawDisc(pen, 0.5, 0.5, 0.12, colour);
  Object.assign(pen, { fillStyle: `${colour}b0`, strokeStyle: "#fff", lineWidth: 0.08 });
  pen.fillRect(0, 0, 1, 1);
  // The loader's help calls this place X.
  pen.stroke(new Path2D("M.3 .3 .7 .7M.7 .3 .3 .7"));
}

/** @param {CanvasRenderingContext2D} pen @param {string} symbol @param {number} scale */
function drawLetter(pen, symbol, scale) {
  // A font of under a pixel is laid out badly, so this is drawn in pixels.
  const size = Math.min(13, Math.max(9, scale * 0.32));
  pen.transform(1 / scale, 0, 0, 1 / scale, 1, 1);
  pen.fillStyle = `${INK}c0`;
  pen.fillRect(-0.8 * size, -1.1 * size, 0.8 * size, 1.1 * size);
  Object.assign(pen, { fillStyle: "#e8f4fa", font: `${size}px monospace`, textAlign: "center" });
  pen.fillText(symbol === "\x7f" ? "?" : symbol, -0.4 * size, -0.22 * size);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour
 */
function drawDisc(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} scale
 * @param {{ faults: Diagnostic[], camera?: Camera, cursor?: Cell, strokes: Cell[] }} things
 */
export function drawOverlay(pen, scale, { faults, camera, cursor, strokes }) {
  pen.lineWidth = 2 / scale;
  if (camera) {
    const [{ x, y }, yaw, reach] = [camera, (camera.yaw * Math.PI) / 180, Math.max(2.2, 30 / scale)];
    const beam = pen.createRadialGradient(x, y, 0, x, y, reach);
    beam.addColorStop(0, `${ACCENT}a0`);
    beam.addColorStop(1, `${ACCENT}00`);
    pen.fillStyle = beam;
    pen.beginPath();
    pen.moveTo(x, y);
    pen.arc(x, y, reach, yaw - HALF_VIEW, yaw + HALF_VIEW);
    pen.fill();
    drawDisc(pen, x, y, Math.max(0.1, 3 / scale), ACCENT);
  }
  // A ring finds a fault in a grid of any size.
  for (const { cell, severity } of faults) {
    if (!cell) continue;
    pen.strokeStyle = MARKS.find((it) => it?.name === severity)?.colour ?? INK;
    pen.beginPath();
    pen.arc(cell[0] + 0.5, cell[1] + 0.5, Math.max(0.85, 9 / scale), 0, 2 * Math.PI);
    pen.stroke();
  }
  pen.fillStyle = `${ACCENT}90`;
  for (const [x, y] of strokes) pen.fillRect(x, y, 1, 1);
  pen.strokeStyle = "#fff";
  if (cursor) pen.strokeRect(cursor[0], cursor[1], 1, 1);
}
