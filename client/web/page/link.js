// A link to a game: `PAGE#server=HOST:PORT&cert=HASH.HASH&until=SECONDS`. With no fragment, it is
// to whatever server hands out this page.

import { forget, recall, remember } from "./storage.js";

/** A link that cannot be followed. The message is for the player. */
export class BadLink extends Error {}

/** @param {string} link */
function fragmentOf(link) {
  return link.trim().split("#")[1] ?? "";
}

/** Empty if no server hands out this page. A server lets no cache keep it. */
async function ownServer() {
  const response = await fetch("server.txt");
  return response.ok ? (await response.text()).trim() : "";
}

/** It saves the first dial a round trip. Later ones ask again, for a renewed certificate.
 * @type {string | undefined} */
let freshAnswer;

/** A site that does not answer is taken for a server that has stopped, which dialling then says. */
export async function hasOwnServer() {
  // A proxy may put several servers under one origin, whose storage they share.
  const key = `server ${location.pathname}`;
  const kept = recall("localStorage", key);
  const asked = ownServer().catch(() => undefined);
  void asked.then((answer) => {
    if (answer === undefined || answer === kept) return;
    forget(key);
    if (answer) remember("localStorage", key, answer);
    if (kept) location.reload();
  });
  // The last visit's answer nearly always holds, so the dial does not wait for this one.
  freshAnswer = kept || (await asked);
  return freshAnswer !== "";
}

/** @param {string} link */
export function namesServer(link) {
  return new URLSearchParams(fragmentOf(link)).has("server");
}

/** The link with its server's name in place of the page's, as the game shows and keeps it.
 * @param {string} link */
export function addressOf(link) {
  const fragment = fragmentOf(link);
  const server = new URLSearchParams(fragment).get("server");
  return server ? `${server}#${fragment}` : link.trim().replace(/^https?:\/\/|\/?#.*|\/$/g, "");
}

/** @param {string} link */
export async function follow(link) {
  if (!namesServer(link) && addressOf(link) !== addressOf(location.origin + location.pathname)) {
    throw new BadLink("that is no link to a game for this page; try it in the address bar");
  }
  const fields = new URLSearchParams(namesServer(link) ? fragmentOf(link) : (freshAnswer ?? (await ownServer())));
  freshAnswer = undefined;
  const server = fields.get("server")?.replace(/^:/, `${location.hostname}:`) ?? "";
  const hashes = fields.get("cert")?.split(".") ?? [""];
  const isWhole = hashes.length <= 3 && hashes.every((hash) => /^[\w-]{43}$/.test(hash));
  if (!/^([\w.-]+|\[[\da-f:.]+\]):\d{1,5}$/i.test(server) || !isWhole) {
    throw new BadLink("this link is not whole; ask the host to send it again");
  }
  const until = new Date(1000 * Number(fields.get("until") ?? NaN));
  if (until < new Date()) {
    const day = until.toLocaleDateString("en-GB", { dateStyle: "long" });
    throw new BadLink(`this link ran out on ${day}; ask the host for a new one`);
  }
  return { server, hashes: hashes.map(fromBase64Url) };
}

/** @param {string} text */
function fromBase64Url(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
}
