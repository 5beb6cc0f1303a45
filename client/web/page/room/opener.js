// Every way to a project: dropping, pasting, the file dialogs, earlier work and the samples.

import { element } from "../dom.js";
import { make, onClick } from "./dom.js";
import { acceptDrops, newProject, picked } from "./drop.js";
import { tell } from "./notice.js";
import * as store from "./store.js";

/** @import { Dropped } from "./drop.js" */
/** @import { Project, Sample, Work } from "./types.js" */

/**
 * @typedef {object} OpenActions
 * @property {(project: Project | Promise<Project | undefined>) => void} open
 * @property {(dropped: Dropped | Promise<Dropped>) => void} receive
 * @property {() => string | undefined} currentId
 */

const dialog = element("#opener", HTMLDialogElement);

/** @param {Sample} sample */
export function projectOfText({ name, text }) {
  return newProject(name, { loose: new Map([[name, new Blob([text])]]) });
}

/**
 * @param {Sample[]} samples
 * @param {OpenActions} actions
 */
export function offerProjects(samples, actions) {
  /** @template T @param {(what: T) => void} action */
  const closing = (action) => (/** @type {T} */ what) => {
    dialog.close();
    action(what);
  };
  const [open, receive] = [closing(actions.open), closing(actions.receive)];

  /** @param {Work} work */
  const item = ({ id, title, changed }) => {
    const forget = () => {
      if (confirm(`Forget ${title}, with your changes to it?`)) store.forget(id).then(list, tell);
    };
    const date = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return make("li", {},
      make("button", { className: "link", onclick: () => open(store.load(id)) }, title),
      make("span", { className: "hint" }, id === actions.currentId() ? "open now" : date),
      make("button", { ariaLabel: `Forget ${title}`, onclick: forget, disabled: id === actions.currentId() }, "Forget"));
  };
  const list = async () => {
    const works = await store.listWorks().catch(() => []);
    element("#works", HTMLElement).replaceChildren(...works.map(item));
  };

  onClick("open", () => void list().then(() => dialog.showModal()));
  onClick("close-opener", () => dialog.close());
  onClick("blank", () => open(projectOfText({ name: "map.cub", text: "" })));
  const buttons = samples.map((it) => make("button", { onclick: () => open(projectOfText(it)) }, it.name.replace(".cub", "")));
  element("#samples", HTMLElement).append(...buttons);
  for (const [button, id] of /** @type {const} */ ([["pick-files", "file-input"], ["pick-folder", "folder-input"]])) {
    const input = element(`#${id}`, HTMLInputElement);
    onClick(button, () => input.click());
    input.addEventListener("change", () => {
      receive(picked(input.files ?? []));
      input.value = "";
    });
  }
  acceptDrops(receive);
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    if (target instanceof HTMLTextAreaElement && text) return;
    if (clipboardData?.files.length) receive(picked(clipboardData.files));
    else if (text.trim().includes("\n")) open(edited(projectOfText({ name: "pasted.cub", text })));
  });
}

/** Pasted text may have no other copy. @param {Project} project */
function edited(project) {
  project.work.isEdited = true;
  return project;
}
