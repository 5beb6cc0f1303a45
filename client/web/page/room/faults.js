// The verdict of each rule set, and the diagnostics of the one that is chosen.

import { element } from "../dom.js";
import { make } from "./dom.js";

/** @import { Cell, Diagnostic, Verdict } from "./types.js" */

/**
 * @typedef {object} FaultActions
 * @property {() => void} changeRules
 * @property {(fault: Diagnostic) => void} visit
 * @property {(cell: Cell) => void} putWall
 */

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The loader puts a map's own words between backticks. @param {string} text */
const prose = (text) => text.split(/`(.+?)`/).map((part, at) => (at % 2 ? make("code", {}, part) : part));

export class Faults {
  #choices = [...element("#rules", HTMLElement).querySelectorAll("label")];
  #actions;
  /** What the list was made from. To make it again would take the focus from it. */
  #listed = "";

  /** @param {FaultActions} actions */
  constructor(actions) {
    this.#actions = actions;
    element("#rules", HTMLElement).addEventListener("change", actions.changeRules);
  }

  /** The place of the chosen rule set. */
  rules() {
    return this.#choices.findIndex((choice) => choice.querySelector("input")?.checked);
  }

  /**
   * @param {Verdict} verdict
   * @param {number} rules
   * @param {string} map
   */
  show({ counts, diagnostics }, rules, map) {
    counts.forEach(({ errors, warnings }, at) => {
      const choice = this.#choices[at];
      const state = errors ? "error" : warnings ? "warning" : "valid";
      choice?.setAttribute("class", state);
      choice?.querySelector("span")?.replaceChildren(state === "valid" ? state : counted(errors || warnings, state));
      if (at !== rules) return;
      const name = choice?.querySelector("b")?.textContent?.toLowerCase() ?? "";
      const unlisted = errors + warnings - diagnostics.length;
      const found = [errors && counted(errors, "error"), warnings && counted(warnings, "warning"), unlisted && `${unlisted} not listed`];
      const summary = `${errors ? "Invalid" : "Valid"} under the ${name} rules: ${found.filter(Boolean).join(", ") || "no faults"}.`;
      const line = element("#verdict", HTMLElement);
      if (line.textContent !== summary) Object.assign(line, { textContent: summary, className: state });
    });
    const listed = JSON.stringify([map, diagnostics]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const errorsFirst = diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
    element("#faults", HTMLElement).replaceChildren(...errorsFirst.map((fault) => this.#item(fault, map)));
  }

  /** @param {Diagnostic} fault @param {string} map */
  #item(fault, map) {
    const { severity, code, file, place, message, help, cell, needsWall } = fault;
    const where = [file !== map && file, place && `line ${place.line}, column ${place.column}`].filter(Boolean).join(", ");
    const buttons = [
      where && make("button", { className: "link", onclick: () => this.#actions.visit(fault) }, where),
      needsWall && cell && make("button", { onclick: () => this.#actions.putWall(cell) }, "Put a wall there"),
    ];
    return make("li", { className: severity },
      make("p", {}, make("b", {}, `${severity}[${code}]`), " ", ...prose(message)),
      make("p", { className: "hint" }, ...prose(help)),
      make("div", {}, ...buttons.filter((it) => it instanceof Node)));
  }
}
