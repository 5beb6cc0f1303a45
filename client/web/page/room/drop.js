// Reads what is dropped on a page, or chosen in a dialog. Both pages use it.

/** @import { Originals, Project } from "./types.js" */
/** @typedef {Map<string, File>} Dropped By path, which starts with a dropped folder's name. */

const MAX_FILES = 10_000;
const MAX_MIB = 256;

/** Version control and macOS keep their own files under such names. @param {string} name */
const isHidden = (name) => name.startsWith(".") || name === "__MACOSX";
/** @param {string} name */
const isMap = (name) => /\.cub$/i.test(name);
/** @param {string} name */
const isZip = (name) => /\.zip$/i.test(name);

/**
 * The page's body has the class `dropping` while files are held over it.
 * @param {(dropped: Promise<Dropped>) => void} receive
 */
export function acceptDrops(receive) {
  /** @param {DragEvent} event */
  const track = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") receive(transferred(event.dataTransfer));
  };
  addEventListener("dragover", track);
  addEventListener("dragleave", track);
  addEventListener("drop", track);
}

/** @param {Iterable<File>} files */
export function picked(files) {
  const named = [...files].map((it) => /** @type {const} */ ([it.webkitRelativePath || it.name, it]));
  return new Map(named.filter(([path]) => !path.split("/").slice(1).some(isHidden)));
}

/** @param {DataTransfer} transfer */
async function transferred(transfer) {
  // The items are gone once the event has been handled.
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  const folders = entries.filter((entry) => entry?.isDirectory);
  const found = picked([...transfer.files].filter((it) => !folders.some((dir) => dir?.name === it.name)));
  for (const folder of folders) await walk(/** @type {FileSystemDirectoryEntry} */ (folder), found);
  return found;
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @param {Dropped} found
 */
async function walk(folder, found) {
  const reader = folder.createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const entry of batch.filter(({ name }) => !isHidden(name))) {
      if (found.size > MAX_FILES) return;
      if (entry.isDirectory) {
        await walk(/** @type {FileSystemDirectoryEntry} */ (entry), found);
        continue;
      }
      // A broken link is no file.
      /** @type {File | undefined} */
      const file = await new Promise((resolve) => {
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(undefined));
      });
      if (file) found.set(entry.fullPath.slice(1), file);
    }
  }
}

/**
 * Copies the files, which can no longer be read once they change on the disk.
 * @param {Dropped} dropped
 * @param {Originals} [beside] What they are to join, which counts toward the limits.
 */
export async function copied(dropped, beside) {
  const all = [...dropped.values(), ...(beside?.loose.values() ?? [])];
  const bytes = all.reduce((sum, file) => sum + file.size, beside?.zip?.size ?? 0);
  if (all.length > MAX_FILES || bytes > MAX_MIB << 20) {
    throw new Error(`a project may have ${MAX_FILES} files, of ${MAX_MIB} MiB together; leave out what the map does not use`);
  }
  const copies = [...dropped].map(async ([name, file]) => {
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`cannot read ${name}`);
    });
    return /** @type {const} */ ([name, new Blob([content])]);
  });
  return new Map(await Promise.all(copies));
}

/**
 * @param {string} title
 * @param {Originals} originals
 * @returns {Project}
 */
export function newProject(title, originals) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { work: { id, title, map: "", texts: new Map(), isEdited: false, changed: 0 }, originals };
}

/**
 * Nothing, if the files hold neither a map nor a zip.
 * @param {Dropped} dropped
 */
export async function projectOf(dropped) {
  const names = [...dropped.keys()];
  const [map, zips] = [names.find(isMap), names.filter((name) => isZip(name) && !name.includes("/"))];
  if (map) return newProject(map.replace(/\/.*/s, ""), { loose: await copied(dropped) });
  const [zip, another] = zips;
  if (another) throw new Error("open one zip at a time");
  if (!zip) return undefined;
  const loose = await copied(dropped);
  const originals = { zip: loose.get(zip), loose };
  loose.delete(zip);
  return newProject(zip, originals);
}
