// Plays the game's mix, as short buffers that are queued end to end.

/** @import { Game } from "./cub3d_web.js" */

/** How far ahead of the ear the mix is queued, in seconds. A frame that takes longer leaves a gap. */
const LEAD = 0.08;

export class Speaker {
  #context;
  /** The first sample that has not been queued, by the context's clock. */
  #next = 0;

  /** @param {number} sampleRate */
  constructor(sampleRate) {
    this.#context = new AudioContext({ sampleRate });
  }

  /** A browser allows sound only after a click, a tap or a key. */
  wake() {
    if (this.#context.state !== "running") void this.#context.resume();
  }

  /** @param {Game} game @param {number} elapsedMs */
  play(game, elapsedMs) {
    const { sampleRate, currentTime, state } = this.#context;
    const isRunning = state === "running";
    if (this.#next < currentTime * sampleRate) this.#next = Math.ceil((currentTime + LEAD / 4) * sampleRate);
    // Unheard sounds pass all the same, or they would all come at the first click.
    const due = isRunning ? (currentTime + LEAD) * sampleRate - this.#next : (elapsedMs / 1000) * sampleRate;
    const length = Math.floor(Math.min(due, sampleRate));
    if (length < 1) return;
    const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels: 2 });
    game.sound(buffer.getChannelData(0), buffer.getChannelData(1));
    if (!isRunning) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#next / sampleRate);
    this.#next += length;
  }
}
