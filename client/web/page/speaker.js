// Plays the game's mix, as short buffers that are queued end to end.

/** @import { Game } from "./cub3d_web.js" */

/** How far ahead of the ear the mix is queued, in seconds. A frame that takes longer leaves a gap. */
const LEAD = 0.08;

export class Speaker {
  #sampleRate;
  /** @type {AudioContext | undefined} */
  #context;
  /** The first sample that has not been queued, by the context's clock. */
  #next = 0;

  /** @param {number} sampleRate */
  constructor(sampleRate) {
    this.#sampleRate = sampleRate;
  }

  /** A browser allows sound only after a click, a tap or a key. */
  wake() {
    this.#context ??= new AudioContext({ sampleRate: this.#sampleRate });
    if (this.#context.state !== "running") void this.#context.resume();
  }

  /** @param {Game} game @param {number} unheardMs */
  play(game, unheardMs) {
    const [context, sampleRate] = [this.#context, this.#sampleRate];
    // Unheard sounds pass all the same, or they would all come at the first click.
    if (context?.state !== "running") return void this.#mix(game, (unheardMs / 1000) * sampleRate);
    const now = context.currentTime * sampleRate;
    if (this.#next < now) this.#next = Math.ceil(now + (LEAD / 4) * sampleRate);
    const buffer = this.#mix(game, now + LEAD * sampleRate - this.#next);
    if (!buffer) return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / sampleRate);
    this.#next += buffer.length;
  }

  /** @param {Game} game @param {number} samples */
  #mix(game, samples) {
    if (samples < 1) return undefined;
    const buffer = new AudioBuffer({ length: Math.floor(samples), sampleRate: this.#sampleRate, numberOfChannels: 2 });
    game.sound(buffer.getChannelData(0), buffer.getChannelData(1));
    return buffer;
  }
}
