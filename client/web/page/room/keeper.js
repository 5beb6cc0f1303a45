// Stores the open project at each change, and says whether that worked.

import { element } from "../dom.js";
import { tell } from "./notice.js";
import * as store from "./store.js";

/** @import { Project } from "./types.js" */

/** The projects that wait to be stored, and whether each has new files. @type {Map<Project, boolean>} */
const waiting = new Map();
/** Whether all has been stored. */
let stored = Promise.resolve(true);
let isKept = true;

/** @param {Project} project */
export function keep(project, hasNewFiles = false) {
  const isQueued = waiting.has(project);
  waiting.set(project, hasNewFiles || waiting.get(project) === true);
  isKept &&= !project.work.isEdited;
  element("#saved", HTMLElement).textContent = "Saving…";
  if (!isQueued) stored = stored.then((hadWorked) => write(project, hadWorked));
}

/** @param {Project} project @param {boolean} hadWorked */
async function write(project, hadWorked) {
  const hasNewFiles = waiting.get(project) === true || !hadWorked;
  waiting.delete(project);
  try {
    await store.save(project, hasNewFiles);
    isKept = waiting.size === 0;
    if (isKept) element("#saved", HTMLElement).textContent = "Saved in this browser. Nothing is uploaded.";
    return true;
  } catch (error) {
    element("#saved", HTMLElement).textContent = "Not saved";
    if (hadWorked) tell(new Error(`this browser will not store your work, so download it before you leave (${String(error)})`));
    return false;
  }
}

export function whenKept() {
  return stored;
}

addEventListener("beforeunload", (event) => {
  if (!isKept) event.preventDefault();
});
