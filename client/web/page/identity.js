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

/**
 * The hashes are signed too. A server accepts only its own, so it cannot pass the proof on.
 * @param {Uint8Array<ArrayBuffer>} nonce
 * @param {Uint8Array<ArrayBuffer>[]} hashes Of the certificates that were dialled.
 */
export async function prove(nonce, hashes) {
  const { privateKey, publicKey } = await (keys ??= loadOrCreate());
  const signed = await new Blob([PURPOSE, nonce, ...hashes]).arrayBuffer();
  const signature = await crypto.subtle.sign(ALGORITHM, privateKey, signed);
  const proof = new Blob([await crypto.subtle.exportKey("spki", publicKey), signature, ...hashes]);
  return new Uint8Array(await proof.arrayBuffer());
}
