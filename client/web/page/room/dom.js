// Makes elements. Strings become text nodes, so a map's words are never markup.

import { element } from "../dom.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<NoInfer<HTMLElementTagNameMap[Tag]>>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Clears a canvas, and gives the pen for it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} across
 * @param {number} down
 */
export function blank(canvas, across, down) {
  const [width, height, pen] = [Math.round(across), Math.round(down), canvas.getContext("2d")];
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  if (canvas.width === width && canvas.height === height) pen.reset();
  else Object.assign(canvas, { width, height });
  return pen;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  element(`#${id}`, HTMLButtonElement).addEventListener("click", action);
}
