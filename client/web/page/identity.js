// The player's key, by which servers know them, and the proof that they hold it.

import { recall, remember } from "./storage.js";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const PURPOSE = new TextEncoder().encode("cub3d browser proof 1");

/** @type {Promise<CryptoKeyPair> | undefined} */
let keys;

async function loadOrCreate() {
  const { subtle } = crypto;
  const stored = recall("localStorage", "key");
  if (stored) {
    const secret = /** @type {JsonWebKey} */ (JSON.parse(stored));
    const { kty, crv, x, y } = secret;
    return {
      privateKey: await subtle.importKey("jwk", secret, ALGORITHM, false, ["sign"]),
      publicKey: await subtle.importKey("jwk", { kty, crv, x, y }, ALGORITHM, true, ["verify"]),
    };
  }
  const made = await subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  remember("localStorage", "key", JSON.stringify(await subtle.exportKey("jwk", made.privateKey)));
  return made;
}

/** It is made, or read, only once. */
export function ownKey() {
  return (keys ??= loadOrCreate());
}

/**
 * The hashes are signed too. A server accepts only its own, so it cannot pass the proof on.
 * @param {Uint8Array<ArrayBuffer>} nonce
 * @param {Uint8Array<ArrayBuffer>[]} hashes Of the certificates that were dialled.
 */
export async function prove(nonce, hashes) {
  const { privateKey, publicKey } = await ownKey();
  const signing = crypto.subtle.sign(ALGORITHM, privateKey, join([PURPOSE, nonce, ...hashes]));
  const parts = await Promise.all([crypto.subtle.exportKey("spki", publicKey), signing]);
  return join([...parts.map((part) => new Uint8Array(part)), ...hashes]);
}

/** A `Blob` would take a trip to another process. @param {Uint8Array[]} parts */
function join(parts) {
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}
