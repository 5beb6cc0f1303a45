// The mouse: its motion while it is captured, and its place while it is free.

import { canvas } from "./screen.js";

/** @import { Events } from "./cub3d_web.js" */
/** @import { Screen } from "./screen.js" */

/** A trackpad sends many small steps, and this many pixels of them are a notch. */
const NOTCH = 50;

/** @param {Events} events @param {Screen} screen @param {() => void} react */
export function listenToMouse(events, screen, react) {
  canvas.addEventListener("mousemove", (event) => {
    if (document.pointerLockElement) events.motion(event.movementX, event.movementY);
    else screen.point(event);
  });
  canvas.addEventListener("mousedown", (event) => {
    // A click must not take the focus from the text field.
    if (document.activeElement?.id === "typed") event.preventDefault();
    if (!document.pointerLockElement) screen.point(event);
    events.mouseButton(event.button, true);
    react();
  });
  addEventListener("mouseup", (event) => {
    events.mouseButton(event.button, false);
    // The side buttons would leave the page.
    if (event.target === canvas) event.preventDefault();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  let rolled = 0;
  const roll = (/** @type {WheelEvent} */ { deltaY, deltaMode, ctrlKey }) => {
    if (ctrlKey) return;
    rolled += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * NOTCH;
    if (Math.abs(rolled) < NOTCH) return;
    events.wheel(-Math.sign(rolled));
    rolled = 0;
  };
  canvas.addEventListener("wheel", roll, { passive: true });
}
