// The game page's way to a project: the room's own, or one that is dropped on it.

import { projectOf } from "./drop.js";
import { mount } from "./project.js";
import { loadCurrent } from "./store.js";

/** Nothing if the room has never been used here. */
export async function stored() {
  const project = await loadCurrent().catch(() => undefined);
  return project && (await mount(project)).files;
}

/** @param {import("./drop.js").Dropped} given */
export async function dropped(given) {
  const project = await projectOf(given);
  if (!project) throw new Error("drop a .cub file, a zip or a folder to play it");
  const { files, maps } = await mount(project);
  const [{ name, error }] = maps;
  if (!error) return { files, mapCount: maps.length };
  files.free();
  throw new Error(`cannot play ${name}: ${error}. The map room shows where`);
}
