// The names and the colours of what a cell can be.

/** In the order of `role_number` in `src/room/verdict.rs`. */
export const ROLES = [
  { name: "void", colour: "#070d15" },
  { name: "floor", colour: "#1d2c3c" },
  { name: "wall", colour: "#8494a8" },
  { name: "door", colour: "#c08a4c" },
  { name: "elevator", colour: "#1eaabe" },
  { name: "spawn", colour: "#4cd07a" },
  { name: "prop", colour: "#8ea6b6" },
  { name: "pickup", colour: "#5c9cff" },
  { name: "character", colour: "#c07cf0" },
  { name: "unknown symbol", colour: "#ff4c40" },
];
export const Role = { VOID: 0, FLOOR: 1, WALL: 2, DOOR: 3, ELEVATOR: 4, SPAWN: 5, PROP: 6, DROP: 7, CHARACTER: 8, UNKNOWN: 9 };

/** In the order of `Mark`, which starts at 1. */
export const MARKS = [
  undefined,
  { name: "on the way to a leak", colour: "#fa9614" },
  { name: "warning", colour: "#ffb840" },
  { name: "error", colour: "#ff4c40" },
];
export const TRAIL = 1;

/**
 * A pixel for each cell.
 * @param {Uint8Array} roles
 * @param {Uint8Array} marks
 * @param {number} width
 * @param {number} height
 */
export function overviewOf(roles, marks, width, height) {
  const rgba = (/** @type {{ colour: string } | undefined} */ it) => parseInt(`${it?.colour.slice(1) ?? 0}ff`, 16);
  const [ofRole, ofMark] = [ROLES.map(rgba), MARKS.map(rgba)];
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  roles.forEach((role, at) => {
    const mark = marks[at];
    pixels.setUint32(4 * at, (mark ? ofMark[mark] : ofRole[role]) ?? 0);
  });
  return image;
}
