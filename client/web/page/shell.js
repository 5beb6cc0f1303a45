// Runs a game in the page: its frames, its input, and its requests.

import { fetchArt } from "./art.js";
import { Connection } from "./connection.js";
import { element } from "./dom.js";
import { FileStore } from "./files.js";
import { Fonts } from "./fonts.js";
import { listenToGamepads } from "./gamepads.js";
import { listenToKeyboard, takeText } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { Screen, canvas } from "./screen.js";
import { Speaker } from "./speaker.js";
import { forget, recall, remember, remembered } from "./storage.js";
import { listenToTouch } from "./touch.js";

/** @import { Game, Project, Visit } from "./cub3d_web.js" */
/** @typedef {Awaited<ReturnType<typeof import("./module.js").loadModule>>} Module */

/** A tab that has had no frame for this long is hidden, and goes by what the server sends. */
const UNSEEN_MS = 100;
const UNSEEN_STEP_MS = 15;
/** For this long after the start, joining goes before drawing that it goes on. */
const HASTE_MS = 700;
/** A longer sleep counts for this much. */
const LONGEST_STEP_MS = 1000;

/** What `src/page.rs` knows as the `Page`. */
export class Shell {
  files = new FileStore();
  fonts = new Fonts();
  /** @type {Game | undefined} */
  game;
  #module;
  #events;
  #screen;
  #speaker;
  #readGamepads;
  #lastStep = 0;
  #lastFrame = 0;
  #start = 0;
  /** @type {Connection | undefined} */
  #connection;
  /** @type {{ resolve(reason: string): void, reject(error: unknown): void } | undefined} */
  #outcome;
  /** @type {string | undefined} */
  #failure;

  /** @param {Module} module */
  constructor(module) {
    const events = (this.#events = new module.Events());
    this.#module = module;
    this.#speaker = new Speaker(module.Game.sampleRate());
    this.#screen = new Screen(events, () => {
      for (const isDown of [true, false]) events.key("Escape", isDown);
    });
    // Within the event, since only then may a page take the pointer, make sound or show a keyboard.
    const react = () => {
      this.#speaker.wake();
      this.#run(false);
      this.#screen.wake();
    };
    listenToKeyboard(events, react);
    listenToMouse(events, this.#screen, react);
    listenToTouch(events, this.#screen, react);
    this.#readGamepads = listenToGamepads(events);
    addEventListener("focus", () => events.focus(true));
    addEventListener("blur", () => events.focus(false));
    const frame = () => {
      if (this.#isHasty) this.#run(false);
      // The first frame is slow, so it is drawn while the server's answer is on its way.
      if (!this.#isHasty || (this.#lastFrame === 0 && (this.#connection?.isUp ?? true))) this.#run(true);
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  /**
   * @param {Visit | undefined} visit
   * @param {Project} [project] What is played alone, in place of the hub.
   * @returns {Promise<string>} Why the game could not go on.
   */
  play(visit, project) {
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    this.game = new this.#module.Game(this, visit, seed, project);
    this.#events.focus(document.hasFocus());
    if (this.#screen.isTouched) this.#events.touchShown();
    this.#start = this.#lastStep = performance.now();
    this.#failure = undefined;
    this.setInputMode("playing");
    return new Promise((resolve, reject) => (this.#outcome = { resolve, reject }));
  }

  get #isHasty() {
    return performance.now() - this.#start < HASTE_MS && this.game?.shownMap() === undefined;
  }

  /** @param {boolean} isDrawn */
  #run(isDrawn) {
    const { game } = this;
    if (!game) return;
    try {
      this.#step(game, isDrawn);
    } catch (error) {
      this.#abandon(error);
    }
    if (this.#failure === undefined) return;
    this.game = undefined;
    game.free();
    this.#outcome?.resolve(this.#failure);
  }

  /** @param {Game} game @param {boolean} isDrawn */
  #step(game, isDrawn) {
    const start = performance.now();
    const elapsedMs = Math.min(start - this.#lastStep, LONGEST_STEP_MS);
    this.#lastStep = start;
    // Until there is a world, no sound has to pass unheard, and mixing would hold up its first frame.
    const unheardMs = "map" in document.body.dataset ? elapsedMs : 0;
    if (isDrawn) this.#readGamepads();
    game.take(this.#events);
    if (isDrawn) {
      this.#lastFrame = start;
      this.#screen.fit(game.affordableScale());
      const picture = game.frame(elapsedMs, canvas.width, canvas.height);
      this.#screen.show(this.#module.memory.buffer, picture);
      game.noteWork(performance.now() - start);
      showMap(game.shownMap());
    } else {
      game.step(elapsedMs);
    }
    this.#speaker.play(game, unheardMs);
    const wanted = this.#module.wantedArt();
    if (wanted.length > 0) fetchArt(wanted).catch((error) => this.#abandon(error));
  }

  /** @param {unknown} error */
  #abandon(error) {
    this.game = undefined;
    this.#outcome?.reject(error);
  }

  /** @param {string} link */
  dial(link) {
    this.#connection = new Connection(link, () => {
      if (this.#isHasty) return this.#run(false);
      const now = performance.now();
      if (now - this.#lastFrame < UNSEEN_MS) return;
      if (now - this.#lastStep >= UNSEEN_STEP_MS) this.#run(false);
      else setTimeout(() => this.#run(false), UNSEEN_STEP_MS);
    });
    return this.#connection;
  }

  /** @param {boolean} on */
  capturePointer(on) {
    this.#screen.capturePointer(on);
  }

  /** @param {boolean} on */
  setFullscreen(on) {
    this.#screen.setFullscreen(on);
  }

  /** @param {"playing" | "menu" | "typing" | "chat"} mode */
  setInputMode(mode) {
    document.body.dataset.mode = mode;
    takeText(mode === "typing" || mode === "chat");
  }

  /** @param {string} title */
  setTitle(title) {
    document.title = title;
  }

  paste() {
    navigator.clipboard?.readText().then((text) => this.#events.pasted(text), console.warn);
  }

  /** @param {string} name */
  recall(name) {
    return recall("localStorage", name);
  }

  /** @param {string} name @param {string} text */
  remember(name, text) {
    return remember("localStorage", name, text);
  }

  forget = forget;
  remembered = remembered;

  chooseFiles() {
    element("#files", HTMLInputElement).click();
  }

  /** @param {string} reason */
  fail(reason) {
    this.#failure = reason;
  }

  quit() {
    location.assign("room.html");
  }
}

/** The touch controls are styled by whether a world is shown. @param {string | undefined} name */
function showMap(name) {
  const { dataset } = document.body;
  if (name === undefined) delete dataset.map;
  else if (dataset.map !== name) {
    dataset.map = name;
    remember("localStorage", "last-map", name);
  }
}
