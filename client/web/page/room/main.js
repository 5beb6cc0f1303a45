// The map room. The text is the map: a stroke on the grid edits it, and all else is made from it.

import { element } from "../dom.js";
import { make, onClick } from "./dom.js";
import { copied, projectOf } from "./drop.js";
import { Editor } from "./editor.js";
import { ask, coalesced, inTurn } from "./engine.js";
import { Faults } from "./faults.js";
import { Grid } from "./grid.js";
import { History } from "./history.js";
import { keep, whenKept } from "./keeper.js";
import { dismiss, tell } from "./notice.js";
import { offerProjects, projectOfText } from "./opener.js";
import { Palette } from "./palette.js";
import * as store from "./store.js";
import { View } from "./view.js";

/** @import { Dropped } from "./drop.js" */
/** @import { Cell, Diagnostic, ListedMap, Project, Verdict } from "./types.js" */

/** @type {Project} */
let project;
/** @type {Verdict | undefined} */
let verdict;
/** The file in the editor: the map, or one that it includes. */
let file = "";
/** @type {Map<string, History>} */
const histories = new Map();
/** The texts that the worker has yet to be sent. @type {Map<string, string>} */
const unjudged = new Map();

const [maps, files] = [element("#maps", HTMLSelectElement), element("#files", HTMLSelectElement)];
const main = document.querySelector("main");
const judgeEdits = coalesced(async () => unjudged.size > 0 && judge());
const { names, samples } = await ask("kit").catch((/** @type {unknown} */ error) => {
  tell(error);
  throw error;
});
const palette = new Palette(names);
const view = new View((camera) => grid.showCamera(camera));
const grid = new Grid({ brush: () => palette.brush(), paint, stand: (cell) => view.stand(cell) });
const faults = new Faults({ changeRules: coalesced(judge), visit, putWall: (cell) => paint([cell], "wall") });
const editor = new Editor((text) => {
  project.work.texts.set(file, text);
  project.work.isEdited = true;
  unjudged.set(file, text);
  main?.setAttribute("aria-busy", "true");
  keep(project);
  judgeEdits();
});

async function judge() {
  const [{ map }, rules, edits] = [project.work, faults.rules(), new Map(unjudged)];
  unjudged.clear();
  const judged = await ask("judge", edits, map, rules);
  verdict = judged.verdict;
  faults.show(verdict, rules, map);
  grid.show(judged.plan, verdict.diagnostics);
  if (judged.plan) palette.show(judged.plan);
  editor.mark(verdict.diagnostics.filter((fault) => fault.file === file));
  const editable = [...new Set([map, ...verdict.includes, file])];
  if (String(editable) !== String([...files.options].map((it) => it.value))) {
    files.replaceChildren(...editable.map((name) => new Option(name, name)));
  }
  Object.assign(files, { value: file, hidden: editable.length === 1 });
  view.refresh();
  main?.setAttribute("aria-busy", String(unjudged.size > 0));
}

/** Puts a file in the editor. @param {string} name */
async function edit(name) {
  const { id, texts } = project.work;
  const text = texts.get(name) ?? (await ask("text", name));
  const history = histories.get(`${id}/${name}`) ?? new History();
  histories.set(`${id}/${name}`, history);
  texts.set(name, text);
  unjudged.set(name, text);
  file = name;
  main?.setAttribute("aria-busy", "true");
  editor.show(text, history);
}

/** @param {string} name */
async function chooseMap(name) {
  try {
    await edit(name);
    project.work.map = name;
  } finally {
    maps.value = project.work.map;
  }
  document.title = `${name.split("/").pop() ?? ""} - cub3d map room`;
  keep(project);
  grid.fit();
  await judge();
}

/** @param {Project} next */
async function open(next) {
  main?.setAttribute("aria-busy", "true");
  const opened = await ask("open", next).finally(() => main?.setAttribute("aria-busy", "false"));
  const left = /** @type {Project | undefined} */ (project);
  // Until the editor has the new text, it must not write the old one to the new project.
  editor.close();
  project = next;
  unjudged.clear();
  dismiss();
  listMaps(opened.maps, opened.map);
  await chooseMap(opened.map);
  if (next.work.texts.get(file) === "") showText();
  if (left && left.work.id !== next.work.id && !left.work.isEdited && (await whenKept())) await store.forget(left.work.id);
}

/** @param {ListedMap[]} listed @param {string} chosen */
function listMaps(listed, chosen) {
  if (!listed.some(({ name }) => name === chosen)) listed.push({ name: chosen, error: null });
  // The folders that hold them all tell none apart.
  const folders = chosen.split("/").slice(0, -1).map((_, at, parts) => `${parts.slice(0, at + 1).join("/")}/`);
  const top = folders.findLast((folder) => listed.every(({ name }) => name.startsWith(folder))) ?? "";
  const options = (/** @type {ListedMap[]} */ some) => some.map(({ name }) => new Option(name.slice(top.length), name));
  const [valid, invalid] = [listed.filter((it) => !it.error), listed.filter((it) => it.error)];
  const rest = listed.length > 1 && invalid.length > 0 ? [make("optgroup", { label: "Invalid when opened" }, ...options(invalid))] : options(invalid);
  maps.replaceChildren(...options(valid), ...rest);
  if (listed.length > 1 && !project.work.map) tell(`${project.work.title} holds ${listed.length} maps. Choose among them at the top.`);
}

/** @param {Dropped} dropped */
async function receive(dropped) {
  const next = await projectOf(dropped);
  if (next) return open(next);
  const added = [];
  for (const [name, blob] of await copied(dropped, project.originals)) {
    const place = await ask("addArt", name, blob);
    if (place) added.push(place);
    if (place) project.originals.loose.set(place, blob);
  }
  if (added.length === 0) throw new Error("that holds no .cub file, zip, picture or sound");
  project.work.isEdited = true;
  keep(project, true);
  tell(`Added ${added.slice(0, 3).join(", ")}${added.length > 3 ? ` and ${added.length - 3} more` : ""}`);
  await judge();
}

/** @param {Cell[]} cells @param {string} brush */
function paint(cells, brush) {
  inTurn(async () => {
    try {
      if (file !== project.work.map) await edit(project.work.map);
      let text;
      // A keystroke may come at any moment, and the stroke must not wipe it out.
      do {
        if (unjudged.size > 0) await judge();
        text = await ask("paint", cells, brush);
      } while (unjudged.size > 0);
      editor.replace(text);
    } finally {
      await judge();
    }
  });
}

/** @param {Diagnostic} fault */
function visit({ file: name, place, cell, viewpoint }) {
  inTurn(async () => {
    const isEditable = [...files.options].some((it) => it.value === name);
    if (isEditable && name !== file) await edit(name).then(judge);
    if (cell) element("#grid-tab", HTMLInputElement).checked = true;
    if (cell) grid.reveal(cell);
    else if (isEditable) showText();
    if (place && isEditable) editor.select(place);
    if (cell && viewpoint) view.stand(viewpoint, cell);
  });
}

function showText() {
  element("#text-tab", HTMLInputElement).checked = true;
  editor.focus();
}

async function download() {
  await judge();
  const { map, texts } = project.work;
  const zip = await ask("pack", map);
  const name = map.split("/").pop() ?? map;
  const href = URL.createObjectURL(zip ?? new Blob([texts.get(map) ?? ""], { type: "application/octet-stream" }));
  make("a", { href, download: zip ? name.replace(/\.cub$/i, ".zip") : name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function play() {
  await judge();
  if (verdict?.counts[0]?.errors) {
    element("#rules", HTMLElement).querySelector("input")?.click();
    element("#faults-tab", HTMLInputElement).checked = true;
    throw new Error("a map with an error under the default rules cannot be played");
  }
  keep(project);
  if (!(await whenKept())) throw new Error("the game cannot be handed the map, since this browser will not store it");
  location.assign("index.html#room");
}

/** Another tab may have edited this project. */
async function catchUp() {
  await whenKept();
  const stored = await store.load(project.work.id).catch(() => undefined);
  if (!stored || stored.work.changed <= project.work.changed) return;
  const hasNewText = [...stored.work.texts].some(([name, text]) => text !== project.work.texts.get(name));
  if (!hasNewText && stored.originals.loose.size === project.originals.loose.size) return;
  histories.clear();
  await open(stored);
}

maps.addEventListener("change", () => {
  const name = maps.value;
  inTurn(() => chooseMap(name));
});
files.addEventListener("change", () => {
  const name = files.value;
  inTurn(() => edit(name).then(judge));
});
onClick("download", () => inTurn(download));
onClick("play", () => inTurn(play));
addEventListener("focus", () => inTurn(catchUp));
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  if (!["s", "y", "z"].includes(key)) return;
  event.preventDefault();
  const step = async () => editor.step(key === "y" || event.shiftKey ? "redo" : "undo");
  if (key === "s") inTurn(download);
  else if (event.target instanceof HTMLTextAreaElement) void step();
  // A stroke that is on its way comes first.
  else inTurn(step);
});
offerProjects(samples, {
  open: (next) => inTurn(async () => open((await next) ?? project)),
  receive: (dropped) => inTurn(async () => receive(await dropped)),
  currentId: () => project.work.id,
});

inTurn(async () => {
  const fresh = () => open(projectOfText(samples[0] ?? { name: "map.cub", text: "" }));
  const stored = await store.loadCurrent().catch(() => undefined);
  try {
    if (stored) await open(stored);
  } finally {
    if (!file) await fresh();
  }
  palette.fetchPictures().catch(tell);
});
