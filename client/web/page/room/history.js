// Undo and redo for one text. A text area's own history takes in no stroke on the grid, unless
// the area has the focus, which on a phone brings up the keyboard.

/** @typedef {{ at: number, removed: string, inserted: string }} Change */

const MAX_STEPS = 1000;
/** Keystrokes with shorter pauses than this are one step. */
const PAUSE_MS = 700;

/**
 * The shortest one stretch that differs.
 * @param {string} before
 * @param {string} after
 * @returns {Change}
 */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [at, tail] = [0, 0];
  while (at < shorter && before.charCodeAt(at) === after.charCodeAt(at)) at++;
  const isSameEnd = () => before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail);
  while (at + tail < shorter && isSameEnd()) tail++;
  const [removed, inserted] = [before.slice(at, before.length - tail), after.slice(at, after.length - tail)];
  // A mere slice would keep its whole text in memory.
  return structuredClone({ at, removed, inserted });
}

export class History {
  /** @type {Change[]} */
  past = [];
  /** @type {Change[]} */
  future = [];
  /** The last step, while more typing may join it. @type {{ before: string, time: number } | undefined} */
  #typing;

  /**
   * @param {string} before
   * @param {string} after
   * @param {boolean} isKeystroke
   */
  record(before, after, isKeystroke) {
    const time = performance.now();
    if (isKeystroke && this.#typing && time - this.#typing.time < PAUSE_MS) {
      before = this.#typing.before;
      this.past.pop();
    }
    this.#typing = isKeystroke ? { before, time } : undefined;
    this.past = [...this.past.slice(1 - MAX_STEPS), difference(before, after)];
    this.future = [];
  }

  /** Gives the change to make, if there is a step that way. @param {"undo" | "redo"} way */
  step(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const change = from.pop();
    this.#typing = undefined;
    if (!change) return undefined;
    const reverse = { at: change.at, removed: change.inserted, inserted: change.removed };
    to.push(reverse);
    return reverse;
  }
}
