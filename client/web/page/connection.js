// A connection to a server over WebTransport: datagrams, and a stream of messages that each follow
// their length. The game polls it once a frame.

import { ownKey, prove } from "./identity.js";
import { BadLink, addressOf, follow } from "./link.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ reason: string, isAccident: boolean }} Ending */

const REDIAL_PAUSE_MS = 500;
const DIAL_TIMEOUT_MS = 10_000;
/** A meeting point refuses the first dial, which only proves our address to it. */
const DIALS = 3;
/** The game is polled this often even in silence, since it may be waiting for its art and not for us. */
const PULSE_MS = 250;
const LOST = "lost the connection";
/** Past these, the oldest datagram is lost, and the server is taken to be flooding. */
const MAX_WAITING_DATAGRAMS = 64;
const MAX_WAITING_MESSAGES = 8192;
const [DELIBERATE, ACCIDENTAL] = [0, 1];

export const NO_WEBTRANSPORT = isSecureContext
  ? "this browser has no WebTransport, so it cannot join a server; a recent Chrome, Edge or Firefox can"
  : "a page can join a server only if it comes by https";

/** One try at a link. */
class Attempt {
  /** @type {Bytes[]} */ messages = [];
  /** @type {Bytes[]} */ datagrams = [];
  /** @type {Ending | undefined} */ ending;
  isUp = false;
  /** @type {WebTransport | undefined} */ #transport;
  /** @type {WritableStreamDefaultWriter<Bytes> | undefined} */ #stream;
  /** @type {WritableStreamDefaultWriter<Bytes> | undefined} */ #datagramWriter;
  isOver = false;
  /** @type {ReturnType<typeof setInterval> | undefined} */ #pulse;
  #onNews = () => {};
  #release = () => {};
  /** The proof waits for this, since the server then expects the game at once. */
  #isWanted = new Promise((resolve) => (this.#release = () => resolve(true)));

  /** @param {() => void} onNews Called when there is something to poll. */
  adopt(onNews) {
    this.#onNews = onNews;
    this.#release();
    return this;
  }

  /** @param {string} link */
  async dial(link) {
    const unreachable =
      `cannot reach the server at ${addressOf(link).split("#")[0]}; it may have stopped, ` +
      "its host may have a newer link, or this network may block UDP";
    const timeout = setTimeout(() => this.close(unreachable, true), DIAL_TIMEOUT_MS);
    try {
      if (!("WebTransport" in globalThis)) throw new BadLink(NO_WEBTRANSPORT);
      const { server, hashes } = await follow(link);
      const [transport] = await Promise.all([this.#open(server, hashes), ownKey()]);
      transport.closed.then(
        ({ closeCode, reason }) => this.close(reason || LOST, !reason || closeCode === ACCIDENTAL),
        () => this.close(LOST, true),
      );
      const messages = await this.#greet(transport, hashes);
      if (this.isOver) return;
      this.isUp = true;
      this.#pulse = setInterval(this.#onNews, PULSE_MS);
      // Their failures are the transport's, whose closing gives the reason.
      this.#readMessages(messages).catch(() => undefined);
      this.#readDatagrams(transport).catch(() => undefined);
      this.#onNews();
    } catch (error) {
      if (error instanceof BadLink) this.close(error.message, false);
      else this.close(unreachable, true);
    } finally {
      clearTimeout(timeout);
    }
  }

  /** @param {string} server @param {Bytes[]} hashes */
  async #open(server, hashes) {
    const serverCertificateHashes = hashes.map((value) => ({ algorithm: "sha-256", value }));
    for (let dial = 1; dial <= DIALS && !this.isOver; dial++) {
      const transport = new WebTransport(`https://${server}/cub3d`, { serverCertificateHashes });
      this.#transport = transport;
      transport.closed.catch(() => undefined);
      if (await transport.ready.then(() => true, () => false)) return transport;
    }
    throw new Error("no answer");
  }

  /** Proves our key, and returns the messages that follow.
   * @param {WebTransport} transport @param {Bytes[]} hashes */
  async #greet(transport, hashes) {
    const opened = await transport.incomingBidirectionalStreams.getReader().read();
    const { readable, writable } = /** @type {WebTransportBidirectionalStream} */ (opened.value);
    const messages = unframe(readable);
    const nonce = await messages.next();
    if (nonce.value?.length !== 32) throw new BadLink("that is no cub3d server");
    this.#stream = writable.getWriter();
    const [proof] = await Promise.all([prove(nonce.value, hashes), this.#isWanted]);
    this.sendMessage(proof);
    // The standard has replaced `writable`, and only some browsers have followed.
    /** @type {WebTransportDatagramDuplexStream & { createWritable?: () => WritableStream }} */
    const datagrams = transport.datagrams;
    this.#datagramWriter = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
    return messages;
  }

  /** @param {AsyncIterable<Bytes>} messages */
  async #readMessages(messages) {
    for await (const message of messages) {
      if (this.messages.push(message) > MAX_WAITING_MESSAGES) this.close("the connection stalled", true);
      this.#onNews();
    }
  }

  /** @param {WebTransport} transport */
  async #readDatagrams(transport) {
    for await (const datagram of chunks(transport.datagrams.readable)) {
      if (this.datagrams.push(datagram) > MAX_WAITING_DATAGRAMS) this.datagrams.shift();
      this.#onNews();
    }
  }

  /** @param {Bytes} message */
  sendMessage(message) {
    const framed = Uint8Array.from([message.length >> 8, message.length, ...message]);
    this.#stream?.write(framed).catch(() => undefined);
  }

  /** @param {Bytes} datagram */
  sendDatagram(datagram) {
    this.#datagramWriter?.write(datagram).catch(() => undefined);
  }

  /** Only the first reason counts. @param {string} reason @param {boolean} isAccident */
  close(reason, isAccident) {
    if (this.isOver) return;
    this.isOver = true;
    clearInterval(this.#pulse);
    this.ending = { reason, isAccident };
    try {
      this.#transport?.close({ closeCode: isAccident ? ACCIDENTAL : DELIBERATE, reason });
    } catch {
      // Firefox throws if the session has already failed.
    }
    // Not at once, since the game itself may be the caller.
    queueMicrotask(this.#onNews);
  }
}

/** @param {ReadableStream<Bytes>} stream */
async function* chunks(stream) {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

/** @param {ReadableStream<Bytes>} stream */
async function* unframe(stream) {
  let rest = new Uint8Array();
  for await (const chunk of chunks(stream)) {
    const joined = new Uint8Array(rest.length + chunk.length);
    joined.set(rest);
    joined.set(chunk, rest.length);
    rest = joined;
    for (let end; rest.length >= 2 && rest.length >= (end = 2 + (rest[0] << 8) + rest[1]); ) {
      yield rest.subarray(2, end);
      rest = rest.subarray(end);
    }
  }
}

/** @type {Map<string, Attempt>} */
const dialledAhead = new Map();

/** Gets the handshakes done while the game itself is still coming. @param {string} address */
export function dialAhead(address) {
  const attempt = new Attempt();
  dialledAhead.set(address, attempt);
  void attempt.dial(address);
}

/** What the game knows as a `Link`. */
export class Connection {
  #attempt;
  #onNews;

  /** @param {string} link @param {() => void} onNews Called when there is something to poll. */
  constructor(link, onNews) {
    this.address = addressOf(link);
    this.#onNews = onNews;
    if (dialledAhead.get(this.address)?.isOver ?? true) dialAhead(this.address);
    this.#attempt = /** @type {Attempt} */ (dialledAhead.get(this.address)).adopt(onNews);
    dialledAhead.clear();
  }

  redial() {
    const attempt = (this.#attempt = new Attempt().adopt(this.#onNews));
    setTimeout(() => void attempt.dial(this.address), REDIAL_PAUSE_MS);
  }

  get isUp() {
    return this.#attempt.isUp;
  }

  nextMessage() {
    return this.#attempt.messages.shift();
  }

  nextDatagram() {
    return this.#attempt.datagrams.shift();
  }

  takeEnding() {
    const { ending } = this.#attempt;
    this.#attempt.ending = undefined;
    return ending;
  }

  /** @param {Bytes} message */
  sendMessage(message) {
    this.#attempt.sendMessage(message);
  }

  /** @param {Bytes} datagram */
  sendDatagram(datagram) {
    this.#attempt.sendDatagram(datagram);
  }

  /** @param {string} reason @param {boolean} isAccident */
  close(reason, isAccident) {
    this.#attempt.close(reason, isAccident);
  }
}
