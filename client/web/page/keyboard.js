// Keys by their place, and text as the player's keyboard or input method makes it.

import { element } from "./dom.js";
import { canvas } from "./screen.js";

/** @import { Events } from "./cub3d_web.js" */

/** It has the focus while the game takes text, which is what wakes input methods and phones' keyboards. */
const field = element("#typed", HTMLInputElement);

/** A phone's keyboard covers the game's own line, so there the field is shown, and keeps its text. */
const isMirrored = () => document.body.classList.contains("touched");
/** What the game has been given of the field's text. */
let given = "";

/** @param {boolean} on */
export function takeText(on) {
  field.value = given = "";
  field.classList.remove("composing");
  (on ? field : canvas).focus();
}

/** @param {Events} events @param {() => void} react Has the game act on them at once. */
export function listenToKeyboard(events, react) {
  navigator.keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((printed, code) => events.nameKey(code, printed)),
    console.warn,
  );

  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const { key, target, shiftKey, ctrlKey, altKey, metaKey } = event;
    // A phone's keys have no place, and send only Enter and Backspace.
    const code = event.code || key;
    if (event.isComposing || key === "Process" || key === "Unidentified") return;
    const isModified = ctrlKey || altKey || metaKey;
    // The browser keeps its shortcuts, and Tab where it is the way out of the menu.
    if (isModified && !["Control", "Alt", "AltGraph"].includes(key)) return;
    if (code === "Tab" && document.body.dataset.mode !== "playing") return;
    if (!shiftKey && !isModified) events.nameKey(code, key);
    if (key === "Backspace" && field.value) return;
    const isText = target === field && ([...key].length === 1 || key === "Dead");
    if (events.key(code, true) && !isText && !/^F\d/.test(code)) event.preventDefault();
    if (!event.code) events.key(code, false);
    react();
  };
  canvas.addEventListener("keydown", press);
  field.addEventListener("keydown", press);
  addEventListener("keyup", ({ code }) => events.key(code, false));

  // A phone corrects words that it has already sent.
  const flush = () => {
    const [before, now] = [[...given], [...field.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    for (let erased = same; erased < before.length; erased++) {
      for (const isDown of [true, false]) events.key("Backspace", isDown);
    }
    events.text(now.slice(same).join(""));
    if (!isMirrored()) field.value = "";
    given = field.value;
  };
  field.addEventListener("compositionstart", () => field.classList.add("composing"));
  field.addEventListener("compositionend", () => {
    field.classList.remove("composing");
    flush();
  });
  field.addEventListener("input", (event) => {
    if (isMirrored() || !(event instanceof InputEvent && event.isComposing)) flush();
  });
  field.addEventListener("paste", (event) => {
    if (isMirrored()) return;
    event.preventDefault();
    events.pasted(event.clipboardData?.getData("text") ?? "");
  });
}
