// The canvas: its size in pixels, the captured pointer and the full screen.

import { element } from "./dom.js";

/** @import { Events } from "./cub3d_web.js" */

/** A larger canvas is drawn with this many pixels and stretched. */
const MAX_PIXELS = 3840 * 2160;
const MAX_PIXELS_WHEN_SLOW = 1920 * 1200;
const MAX_PIXELS_ON_A_PHONE = 1600 * 720;

export const canvas = element("#screen", HTMLCanvasElement);
export const hasOnlyTouch = matchMedia("(pointer: coarse) and (hover: none)").matches;

export class Screen {
  #pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  #wantsPointer = false;
  #wantsFullscreen = false;
  #isEscapeHeld = false;
  #events;
  #mostPixels = hasOnlyTouch ? MAX_PIXELS_ON_A_PHONE : MAX_PIXELS;
  /** Fingers have no pointer to capture. */
  isTouched = hasOnlyTouch;

  /** @param {Events} events @param {() => void} onEscape For an Esc that the browser keeps. */
  constructor(events, onEscape) {
    this.#events = events;
    let isLocked = false;
    document.addEventListener("pointerlockerror", () => events.pointerFreed());
    document.addEventListener("pointerlockchange", () => {
      const wasLocked = isLocked;
      isLocked = document.pointerLockElement !== null;
      if (isLocked && !this.#wantsPointer) document.exitPointerLock();
      if (isLocked || !this.#wantsPointer) return;
      events.pointerFreed();
      if (wasLocked && document.hasFocus()) onEscape();
    });
    // Chromium frees the pointer as Esc comes up too, so a menu that Esc closes would open again.
    addEventListener("keydown", ({ key }) => (this.#isEscapeHeld ||= key === "Escape"), { capture: true });
    addEventListener("keyup", (event) => {
      if (event.key !== "Escape" || !this.#isEscapeHeld) return;
      event.preventDefault();
      this.#isEscapeHeld = false;
      this.capturePointer(this.#wantsPointer);
    });
    addEventListener("blur", () => (this.#isEscapeHeld = false));
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement && this.#wantsFullscreen) events.leftFullscreen();
      this.#wantsFullscreen &&= document.fullscreenElement !== null;
    });
  }

  /**
   * Follows the window's size and pixel ratio. Every pixel is copied to the page, however few the
   * world has, so a canvas that leaves the world less than a smaller one would have is given up.
   * @param {number} worldScale
   */
  fit(worldScale) {
    const isStarved = worldScale < 1 && canvas.width * canvas.height * worldScale ** 2 < MAX_PIXELS_WHEN_SLOW / 2;
    if (isStarved) this.#mostPixels = Math.min(this.#mostPixels, MAX_PIXELS_WHEN_SLOW);
    const { width, height } = canvas.getBoundingClientRect();
    const ratio = Math.min(devicePixelRatio, Math.sqrt(this.#mostPixels / Math.max(1, width * height)));
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  }

  /** @param {ArrayBuffer} memory @param {number} start */
  show(memory, start) {
    const pixels = new Uint8ClampedArray(memory, start, 4 * canvas.width * canvas.height);
    this.#pen.putImageData(new ImageData(pixels, canvas.width), 0, 0);
  }

  /** Tells the game where on the canvas something happened. @param {MouseEvent} event */
  point({ clientX, clientY }) {
    const ratio = canvas.width / canvas.clientWidth;
    this.#events.pointer(clientX * ratio, clientY * ratio);
  }

  /** @param {boolean} on */
  capturePointer(on) {
    this.#wantsPointer = on && !this.isTouched;
    if (this.#wantsPointer && this.#isEscapeHeld) return;
    // A refusal is heard as `pointerlockerror`.
    if (this.#wantsPointer) Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    else if (document.pointerLockElement) document.exitPointerLock();
  }

  /** @param {boolean} on */
  setFullscreen(on) {
    this.#wantsFullscreen = on;
    if (on) this.wake();
    else if (document.fullscreenElement) void document.exitFullscreen();
  }

  /** A browser gives the full screen only after a click, a tap or a key. */
  wake() {
    if (!this.#wantsFullscreen || document.fullscreenElement || !document.fullscreenEnabled) return;
    if (!navigator.userActivation.isActive) return;
    // Where the key can be locked, Esc opens the menu, and leaves the full screen only when held.
    const lockEscape = () => navigator.keyboard?.lock(["Escape"]);
    document.documentElement.requestFullscreen().then(lockEscape).catch(console.warn);
  }
}
