// The text: a plain text area, with line numbers and the faults' places drawn behind it. Only the
// lines in sight are drawn.

import { element } from "../dom.js";
import { make, onClick } from "./dom.js";
import { History, difference } from "./history.js";

/** @import { Change } from "./history.js" */
/** @import { Diagnostic } from "./types.js" */

export class Editor {
  #area = element("#text", HTMLTextAreaElement);
  #text = "";
  #history = new History();
  /** @type {Diagnostic[]} */
  #faults = [];
  #onEdit;
  #isDrawDue = false;

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    const area = this.#area;
    area.addEventListener("input", (event) => {
      const kind = event instanceof InputEvent ? event.inputType : "";
      this.#history.record(this.#text, area.value, /^(insertText|insertComposition|deleteContent)/.test(kind));
      this.#edited();
    });
    area.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      this.step(event.inputType === "historyUndo" ? "undo" : "redo");
    });
    area.addEventListener("scroll", () => this.#draw());
    document.addEventListener("selectionchange", () => this.#drawSoon());
    new ResizeObserver(() => this.#draw()).observe(area);
    onClick("undo", () => this.step("undo"));
    onClick("redo", () => this.step("redo"));
  }

  /**
   * @param {string} text
   * @param {History} history
   */
  show(text, history) {
    [this.#text, this.#history, this.#faults] = [text, history, []];
    Object.assign(this.#area, { value: text, disabled: false, selectionEnd: 0, scrollTop: 0, scrollLeft: 0 });
    this.#drawSoon();
  }

  /** Takes no edit until it is shown a text. */
  close() {
    this.show("", new History());
    this.#area.disabled = true;
  }

  /** Makes the text so, as one step. @param {string} text */
  replace(text) {
    if (text === this.#text) return;
    this.#history.record(this.#text, text, false);
    this.#apply(difference(this.#text, text));
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const change = this.#history.step(way);
    if (change) this.#apply(change);
  }

  /** @param {Diagnostic[]} faults */
  mark(faults) {
    this.#faults = faults;
    this.#drawSoon();
  }

  focus() {
    this.#area.focus();
  }

  /** Selects a fault's place. @param {NonNullable<Diagnostic["place"]>} place */
  select({ line, column, length }) {
    const lines = this.#text.split("\n", line);
    const characters = [...(lines.pop() ?? "")];
    const start = lines.reduce((sum, it) => sum + it.length + 1, 0);
    const offset = (/** @type {number} */ count) => start + characters.slice(0, count).join("").length;
    this.#area.setSelectionRange(offset(column - 1), offset(column - 1 + length));
    this.#revealCaret();
  }

  /** @param {Change} change */
  #apply({ at, removed, inserted }) {
    this.#area.setRangeText(inserted, at, at + removed.length, "end");
    this.#edited();
    this.#revealCaret();
  }

  #edited() {
    this.#text = this.#area.value;
    this.#onEdit(this.#text);
    this.#drawSoon();
  }

  /** The line and the column, from 0. */
  #caret() {
    const lines = this.#text.slice(0, this.#area.selectionStart).split("\n");
    return { line: lines.length - 1, column: [...(lines.at(-1) ?? "")].length };
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.#area).lineHeight);
  }

  #revealCaret() {
    const [area, { line, column }] = [this.#area, this.#caret()];
    // The gutter is five characters wide.
    const [x, y] = [(column * element("#gutter", HTMLElement).offsetWidth) / 5, line * this.#lineHeight()];
    const centred = (/** @type {number} */ at, /** @type {number} */ start, /** @type {number} */ size) =>
      at >= start && at < start + 0.85 * size ? start : at - size / 2;
    area.scrollTo(centred(x, area.scrollLeft, area.clientWidth), centred(y, area.scrollTop, area.clientHeight));
  }

  #drawSoon() {
    if (!this.#isDrawDue) requestAnimationFrame(() => this.#draw());
    this.#isDrawDue = true;
  }

  #draw() {
    this.#isDrawDue = false;
    const [{ scrollTop, scrollLeft, clientHeight }, height] = [this.#area, this.#lineHeight()];
    const first = Math.max(0, Math.floor(scrollTop / height));
    const lines = this.#text.split("\n", first + Math.ceil(clientHeight / height) + 1).slice(first);
    const faults = lines.map((_, at) => this.#faults.filter((it) => it.place?.line === first + at + 1));
    const worst = faults.map((all) => all.find((it) => it.severity === "error") ?? all[0]);

    const [gutter, underlay] = [element("#gutter", HTMLElement), element("#underlay", HTMLElement)];
    gutter.replaceChildren(...worst.map((it, at) => make("div", { className: it?.severity ?? "" }, String(first + at + 1))));
    underlay.replaceChildren(...lines.map((line, at) => make("div", {}, ...(faults[at] ?? []).map((it) => underline(line, it)))));
    const top = first * height - scrollTop;
    gutter.style.translate = `0 ${top}px`;
    underlay.style.translate = `${-scrollLeft}px ${top}px`;

    const { line, column } = this.#caret();
    element("#caret", HTMLElement).textContent = `Line ${line + 1}, column ${column + 1}`;
    element("#undo", HTMLButtonElement).disabled = this.#history.past.length === 0;
    element("#redo", HTMLButtonElement).disabled = this.#history.future.length === 0;
  }
}

/**
 * The line's own text, unseen, puts the mark in its place whatever the characters' widths.
 * @param {string} line
 * @param {Diagnostic} fault
 */
function underline(line, { place, severity }) {
  const [characters, start] = [[...line], (place?.column ?? 1) - 1];
  const before = characters.slice(0, start).join("").padEnd(start);
  const marked = characters.slice(start, start + (place?.length ?? 0)).join("") || " ";
  return make("p", {}, before, make("mark", { className: severity }, marked));
}
