// The brushes: the kit's names, and the symbols that the open map has already.

import { element } from "../dom.js";
import { blank, make } from "./dom.js";
import { drawCell } from "./drawing.js";
import { ask } from "./engine.js";
import { ROLES, Role } from "./legend.js";

/** @import { KitName, Plan } from "./types.js" */

const SWATCH_PIXELS = 80;
/** The brush that is no brush. */
const CAMERA = "";
const BASICS = ["wall", "floor", "spawn-north", "spawn-east", "spawn-south", "spawn-west"];
/** The role of each `TYPE`, in the palette's order. The rest are pickups, which come last. */
const TYPES = new Map([
  ["AIR", Role.FLOOR],
  ["AREA", Role.FLOOR],
  ["TRIGGER", Role.FLOOR],
  ["TELEPORTER", Role.FLOOR],
  ["SPAWNER", Role.FLOOR],
  ["PLAYER", Role.SPAWN],
  ["WALL", Role.WALL],
  ["SWITCH", Role.WALL],
  ["PUSHWALL", Role.DOOR],
  ["DOOR", Role.DOOR],
  ["ELEVATOR", Role.ELEVATOR],
  ["BILLBOARD", Role.PROP],
  ["CHARACTER", Role.CHARACTER],
]);

/** @param {KitName} kit */
function rank({ name, type }) {
  if (BASICS.includes(name)) return BASICS.indexOf(name) - BASICS.length;
  return TYPES.has(type) ? [...TYPES.keys()].indexOf(type) : TYPES.size;
}

/** One brush, as a radio button. */
class Swatch {
  /**
   * @param {string} brush
   * @param {string} name
   * @param {string} description
   */
  constructor(brush, name, description) {
    this.name = name;
    this.description = description;
    this.input = make("input", { type: "radio", name: "brush", value: brush, ariaLabel: name });
    this.canvas = make("canvas", { width: SWATCH_PIXELS, height: SWATCH_PIXELS });
    this.badge = make("kbd", {});
    this.label = make("label", { title: `${name}: ${description}` }, this.input, this.canvas, this.badge);
  }

  /** @param {string} symbol @param {number} role @param {ImageBitmap} [picture] */
  draw(symbol, role, picture) {
    const pen = blank(this.canvas, SWATCH_PIXELS, SWATCH_PIXELS);
    pen.scale(SWATCH_PIXELS, SWATCH_PIXELS);
    drawCell(pen, symbol, role, picture);
    return this;
  }
}

export class Palette {
  #element = element("#palette", HTMLElement);
  /** @type {Swatch[]} */
  #fixed = [];
  /** @type {Swatch[]} */
  #own = [];
  #ownGroup = make("div", {});
  /** What the map's own swatches were made from. */
  #legend = "";
  /** @type {Plan["spellings"]} */
  #spellings = {};
  #brush = "wall";

  /** @param {KitName[]} names */
  constructor(names) {
    const tools = [new Swatch(CAMERA, "Camera", "Click to stand there, and drag to pan"), new Swatch(" ", "Void", "Rubs a cell out")];
    tools.forEach((tool) => tool.canvas.replaceWith(make("span", {}, tool.name)));
    this.kit = names.map((kit) => {
      const role = TYPES.get(kit.type) ?? Role.DROP;
      const compass = /^spawn-(.)/.exec(kit.name)?.[1]?.toUpperCase();
      return { ...kit, role, swatch: new Swatch(kit.name, kit.name, kit.description).draw(compass ?? kit.name, role) };
    });
    this.#fixed = [...tools, ...this.kit.toSorted((a, b) => rank(a) - rank(b)).map((it) => it.swatch)];
    const labels = this.#fixed.map((it) => it.label);
    this.#element.append(...labels.splice(0, tools.length + BASICS.length), this.#ownGroup, ...labels);
    this.#element.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#choose(target.value);
    });
    this.#choose(this.#brush);
  }

  /** One symbol, or one of the kit's names. Nothing while the tool is the camera. */
  brush() {
    return this.#brush || undefined;
  }

  async fetchPictures() {
    const pictured = this.kit.filter((it) => it.hasPicture);
    const pictures = await ask("kitPictures", pictured.length);
    pictured.forEach(({ swatch, role }, at) => swatch.draw("", role, pictures[at]));
  }

  /** @param {Plan} plan */
  show({ legend, spellings, pictures }) {
    this.#spellings = spellings;
    for (const { name, swatch } of this.kit) {
      const spelling = spellings[name];
      swatch.badge.textContent = spelling && !spelling.declaration ? spelling.symbol : "";
    }
    const offered = this.kit.map((it) => it.swatch.badge.textContent);
    const own = legend.filter(({ symbol, role }) => !offered.includes(symbol) && role !== Role.UNKNOWN);
    if (JSON.stringify(own) !== this.#legend) {
      this.#legend = JSON.stringify(own);
      this.#own = own.map(({ symbol, role }) => {
        const swatch = new Swatch(symbol, `Symbol ${symbol}`, `This map's own ${ROLES[role]?.name ?? ""}`);
        swatch.badge.textContent = symbol;
        return swatch.draw(symbol, role, pictures.get(symbol));
      });
      this.#ownGroup.replaceChildren(...this.#own.map((it) => it.label));
    }
    this.#choose(this.#brush);
  }

  /** @param {string} brush */
  #choose(brush) {
    const chosen = [...this.#fixed, ...this.#own].find((it) => it.input.value === brush);
    if (!chosen) {
      this.#choose("wall");
      return;
    }
    this.#brush = brush;
    chosen.input.checked = true;
    const declaration = this.#spellings[brush]?.declaration;
    const cost = declaration ? [". Adds ", make("code", {}, declaration)] : [];
    element("#brush", HTMLElement).replaceChildren(make("b", {}, chosen.name), make("span", { className: "hint" }, chosen.description, ...cost));
    element("#grid", HTMLElement).classList.toggle("panning", brush === CAMERA);
  }
}
