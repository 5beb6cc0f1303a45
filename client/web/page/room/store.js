// Keeps projects in the browser. Each one that was edited stays until it is forgotten, so to open
// another loses nothing. A keystroke stores the work, and leaves the large originals alone.

import { recall, remember } from "../storage.js";

/** @import { Originals, Project, Work } from "./types.js" */

/** Each tab remembers its own project, and the game page plays that one. */
const THIS_TAB = "room";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  if (!database) {
    const request = indexedDB.open("cub3d-room");
    request.onupgradeneeded = () => {
      request.result.createObjectStore("works", { keyPath: "id" });
      request.result.createObjectStore("originals");
    };
    database = answer(request);
  }
  const transaction = (await database).transaction(["works", "originals"], mode);
  /** @type {Promise<unknown>} */
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("it was interrupted"));
  });
  const [works, originals] = [transaction.objectStore("works"), transaction.objectStore("originals")];
  return { works, originals, done };
}

/** The latest comes first. */
export async function listWorks() {
  const { works } = await begin("readonly");
  const all = await answer(/** @type {IDBRequest<Work[]>} */ (works.getAll()));
  return all.sort((a, b) => b.changed - a.changed);
}

/**
 * @param {string} id
 * @returns {Promise<Project | undefined>}
 */
export async function load(id) {
  const stores = await begin("readonly");
  const [work, originals] = await Promise.all([
    answer(/** @type {IDBRequest<Work | undefined>} */ (stores.works.get(id))),
    answer(/** @type {IDBRequest<Originals | undefined>} */ (stores.originals.get(id))),
  ]);
  return work && originals && { work, originals };
}

/** This tab's project, or else the latest. */
export async function loadCurrent() {
  const own = await load(recall("sessionStorage", THIS_TAB) ?? "");
  return own ?? load((await listWorks())[0]?.id ?? "");
}

/**
 * @param {Project} project
 * @param {boolean} hasNewFiles
 */
export async function save({ work, originals }, hasNewFiles) {
  const stores = await begin("readwrite");
  work.changed = Date.now();
  stores.works.put(work);
  // Another tab may have forgotten the project.
  const held = stores.originals.count(work.id);
  held.onsuccess = () => {
    if (hasNewFiles || held.result === 0) stores.originals.put(originals, work.id);
  };
  remember("sessionStorage", THIS_TAB, work.id);
  await stores.done;
}

/** @param {string} id */
export async function forget(id) {
  const { works, originals, done } = await begin("readwrite");
  works.delete(id);
  originals.delete(id);
  await done;
}
