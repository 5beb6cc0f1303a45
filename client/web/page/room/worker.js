// The loader and the renderer, on a thread of their own. The page calls the methods of `engine`.

import { withArt } from "../art.js";
import { StalePage, download } from "../download.js";
import manifest from "../manifest.js";
import { loadModule } from "../module.js";
import { overviewOf } from "./legend.js";
import { bytesOf, mount } from "./project.js";

/** @import { Cell, GridFacts, KitName, Layers, Project, Sample, Verdict } from "./types.js" */

/** @type {import("../cub3d_web.js").Room} */
let room;
/** The thumbnails of the last grid, by their files' hashes. @type {Map<string, ImageBitmap>} */
let thumbnails = new Map();

/** @param {Uint8Array} rgba @param {number} width */
function bitmap(rgba, width = Math.sqrt(rgba.length / 4)) {
  return createImageBitmap(new ImageData(new Uint8ClampedArray(rgba), width));
}

/**
 * @param {GridFacts} grid
 * @returns {Promise<Layers>}
 */
async function layersOf({ width, height, legend }) {
  const [cells, size, known] = [room.cells(), width * height, thumbnails];
  const layer = (/** @type {number} */ at) => cells.subarray(at * size, (at + 1) * size);
  const [symbols, roles, marks] = [layer(0), layer(1), layer(2)];
  /** @type {Layers["pictures"]} */
  const pictures = new Map();
  thumbnails = new Map();
  for (const { symbol, picture } of legend) {
    const rgba = picture && !known.has(picture) ? room.symbolPicture(symbol) : undefined;
    const thumbnail = rgba ? await bitmap(rgba) : known.get(picture ?? "");
    if (!picture || !thumbnail) continue;
    thumbnails.set(picture, thumbnail);
    pictures.set(symbol, thumbnail);
  }
  // A grid of nothing but spaces has no width.
  const overview = await createImageBitmap(overviewOf(roles, marks, Math.max(width, 1), height));
  return { symbols, roles, marks, overview, pictures };
}

const engine = {
  async kit() {
    const wasm = await loadModule();
    const names = /** @type {KitName[]} */ (JSON.parse(wasm.Room.palette()));
    return { names, samples: /** @type {Sample[]} */ (JSON.parse(wasm.Room.samples())) };
  },

  /** @param {number} count How many of the kit's names have a picture. */
  async kitPictures(count) {
    const all = await bytesOf(await (await download(manifest.palette, fetch)).blob());
    const size = all.length / count;
    return Promise.all(Array.from({ length: count }, (_, at) => bitmap(all.subarray(at * size, (at + 1) * size))));
  },

  /**
   * The project that was open stays so if this one fails.
   * @param {Project} project
   */
  async open(project) {
    const { files, maps } = await mount(project);
    const map = files.start;
    room?.free();
    room = new (await loadModule()).Room(files);
    return { maps, map };
  },

  /** @param {string} name */
  text: (name) => room.text(name),

  /** Gives where the file was put, or nothing if it is no art. @param {string} name @param {Blob} file */
  addArt: async (name, file) => room.addArt(name, await bytesOf(file)),

  /**
   * @param {Map<string, string>} edits
   * @param {string} map
   * @param {number} rules
   */
  async judge(edits, map, rules) {
    for (const [name, text] of edits) room.write(name, text);
    const verdict = /** @type {Verdict} */ (JSON.parse(await withArt(() => room.judge(map, rules))));
    return { verdict, plan: verdict.grid && { ...verdict.grid, ...(await layersOf(verdict.grid)) } };
  },

  /** @param {Cell[]} cells @param {string} brush */
  paint: (cells, brush) => room.paint(Int32Array.from(cells.flat()), brush),

  /** @param {string} map */
  async pack(map) {
    const zip = await withArt(() => room.pack(map));
    return zip && new Blob([new Uint8Array(zip)], { type: "application/zip" });
  },

  /** @param {Cell} cell @param {number} yaw */
  stand: ([x, y], yaw) => room.stand(x, y, yaw),

  /**
   * @param {{ forward: number, strafe: number, turn: number, ticks: number }} step
   * @param {number} width
   * @param {number} height
   */
  async frame({ forward, strafe, turn, ticks }, width, height) {
    room.walk(forward, strafe, turn, ticks);
    const rgba = width * height > 0 ? room.draw(width, height, performance.now() / 1000) : undefined;
    const [x = 0, y = 0, yaw = 0] = room.camera();
    return { camera: { x, y, yaw }, picture: rgba && (await bitmap(rgba, width)) };
  },
};

/** @typedef {typeof engine} Engine */

addEventListener("message", (/** @type {MessageEvent<{ method: keyof Engine, args: never[] }>} */ event) => {
  const [{ method, args }, [port]] = [event.data, event.ports];
  const call = /** @type {(...args: never[]) => unknown} */ (engine[method]);
  Promise.resolve()
    .then(() => call(...args))
    .then((value) => port?.postMessage({ value }))
    .catch((/** @type {unknown} */ error) => port?.postMessage({ error: explained(error) }));
});

/** @param {unknown} error */
function explained(error) {
  const cause = error instanceof Error ? error.message : String(error);
  if (error instanceof StalePage) return "the map room has been updated; reload the page";
  if (error instanceof WebAssembly.CompileError) return "this browser is too old: it needs WebAssembly with SIMD";
  // The first is a panic, and the second a download that failed.
  const isLasting = error instanceof WebAssembly.RuntimeError || error instanceof TypeError;
  return isLasting ? `the map room has stopped (${cause}); reload the page` : cause;
}
