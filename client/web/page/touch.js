// Touch controls. In play, the left thumb walks from wherever it lands, and the right one turns.
// In the menu, a tap chooses, a drag up or down scrolls, and one across slides a gauge.

import { element } from "./dom.js";
import { canvas } from "./screen.js";

/** @import { Events } from "./cub3d_web.js" */
/** @import { Screen } from "./screen.js" */
/** @typedef {{ move(event: PointerEvent): void, lift(): void }} Finger */

// In CSS pixels. A thumb that goes well past the stick's rim sprints.
const STICK_RADIUS = 48;
const SPRINT_RADIUS = 72;
const TAP_SLOP = 10;
const SCROLL_STEP = 34;
/** A finger turns this many times as far as a mouse does. */
const TURN_GAIN = 1.3;

const controls = element("#touch", HTMLElement);
const stick = element("#stick", HTMLElement);
const knob = element("#stick div", HTMLElement);

/** @param {Events} events @param {PointerEvent} start @returns {Finger} */
function walk(events, start) {
  let isSprinting = false;
  const tilt = (/** @type {number} */ right, /** @type {number} */ down) => {
    const length = Math.hypot(right, down);
    const scale = 1 / Math.max(length, STICK_RADIUS);
    knob.style.translate = `${right * scale * STICK_RADIUS}px ${down * scale * STICK_RADIUS}px`;
    events.touchStick(right * scale, -down * scale);
    if (isSprinting !== length > SPRINT_RADIUS) events.touchButton("Sprint", (isSprinting = !isSprinting));
  };
  Object.assign(stick.style, { left: `${start.x}px`, top: `${start.y}px` });
  return {
    move: ({ x, y }) => tilt(x - start.x, y - start.y),
    lift() {
      tilt(0, 0);
      Object.assign(stick.style, { left: "", top: "" });
    },
  };
}

/** @param {Events} events @param {PointerEvent} last @returns {Finger} */
function turn(events, last) {
  return {
    move(event) {
      events.motion((event.x - last.x) * TURN_GAIN, (event.y - last.y) * TURN_GAIN);
      last = event;
    },
    lift() {},
  };
}

/** A thumb on a button turns too, so that one can aim while firing.
 * @param {Events} events @param {PointerEvent} start @param {HTMLElement} button @returns {Finger} */
function hold(events, start, button) {
  const press = (/** @type {boolean} */ isDown) => {
    button.classList.toggle("held", isDown);
    events.touchButton(button.dataset.action ?? "", isDown);
  };
  // A phone shows its keyboard only for a finished tap.
  const waitsForLift = button.dataset.action === "Chat";
  if (!waitsForLift) press(true);
  return {
    ...turn(events, start),
    lift() {
      if (waitsForLift) press(true);
      press(false);
    },
  };
}

/** @param {Events} events @param {PointerEvent} start @param {Screen} screen @returns {Finger} */
function browse(events, start, screen) {
  /** @type {"tap" | "scroll" | "slide"} */
  let gesture = "tap";
  let scrolledTo = start.y;
  const pressAtStart = () => {
    screen.point(start);
    events.mouseButton(0, true);
  };
  return {
    move(event) {
      const [across, down] = [event.x - start.x, event.y - start.y].map(Math.abs);
      if (gesture === "tap" && Math.max(across, down) > TAP_SLOP) {
        gesture = across > down ? "slide" : "scroll";
        if (gesture === "slide") pressAtStart();
      }
      if (gesture === "slide") screen.point(event);
      while (gesture === "scroll" && Math.abs(event.y - scrolledTo) >= SCROLL_STEP) {
        const notch = Math.sign(event.y - scrolledTo);
        events.touchScroll(-notch);
        scrolledTo += notch * SCROLL_STEP;
      }
    },
    lift() {
      if (gesture === "tap") pressAtStart();
      events.mouseButton(0, false);
    },
  };
}

/** @param {Events} events @param {Screen} screen @param {() => void} react */
export function listenToTouch(events, screen, react) {
  /** @type {Map<number, Finger>} */
  const fingers = new Map();
  const show = (/** @type {boolean} */ on) => {
    screen.isTouched = on;
    controls.hidden = !on;
    document.body.classList.toggle("touched", on);
    if (on) events.touchShown();
  };
  show(screen.isTouched);

  /** @param {PointerEvent} event */
  const land = (event) => {
    const { target, pointerType } = event;
    const isButton = target instanceof HTMLButtonElement;
    if (!isButton) show(pointerType !== "mouse");
    if (!screen.isTouched) return;
    // Or the browser would send mouse events as well.
    event.preventDefault();
    let finger;
    if (isButton) finger = hold(events, event, target);
    else if (document.body.dataset.mode !== "playing") finger = browse(events, event, screen);
    else finger = event.x < innerWidth * 0.4 ? walk(events, event) : turn(events, event);
    fingers.set(event.pointerId, finger);
  };
  /** @param {PointerEvent} event */
  const lift = ({ pointerId }) => {
    fingers.get(pointerId)?.lift();
    if (fingers.delete(pointerId)) react();
  };
  for (const surface of [canvas, controls]) {
    surface.addEventListener("pointerdown", land);
    // The end of a tap would move the focus, and put the keyboard away.
    surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }
  addEventListener("pointermove", (event) => fingers.get(event.pointerId)?.move(event));
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  // A keyboard or a screen reader clicks with no pointer.
  controls.addEventListener("click", ({ target, detail }) => {
    if (detail > 0 || !(target instanceof HTMLButtonElement)) return;
    for (const isDown of [true, false]) events.touchButton(target.dataset.action ?? "", isDown);
    react();
  });
}
