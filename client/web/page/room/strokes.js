// The cells that a stroke covers.

/** @import { Cell } from "./types.js" */

/**
 * The cells after `from`, as far as `to`. Each shares a side with the last, so a wall has no gap.
 * @param {Cell} from
 * @param {Cell} to
 */
export function line([x, y], [endX, endY]) {
  /** @type {Cell[]} */
  const cells = [];
  const [across, down] = [Math.abs(endX - x), Math.abs(endY - y)];
  while (x !== endX || y !== endY) {
    if (y === endY || Math.abs(endX - x) * down > Math.abs(endY - y) * across) x += Math.sign(endX - x);
    else y += Math.sign(endY - y);
    cells.push([x, y]);
  }
  return cells;
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @param {boolean} isFilled
 */
export function rectangle(from, to, isFilled) {
  const side = [from, ...line(from, [from[0], to[1]])];
  return side.flatMap((start) => {
    /** @type {Cell} */
    const end = [to[0], start[1]];
    return isFilled || start === from || end[1] === to[1] ? [start, ...line(start, end)] : [start, end];
  });
}
