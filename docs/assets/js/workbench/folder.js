// The folder that the student has chosen for copies of their work. Chrome and Edge allow one.

/**
 * @typedef {FileSystemDirectoryHandle &
 *   Record<"queryPermission" | "requestPermission", (options: object) => Promise<string>>} Folder
 */

const DATABASE = `course:${new URL("../../../", import.meta.url).pathname}:folder`;
const VERSION = 1;
const WRITING = { mode: "readwrite" };
// Each visit has its own file, so a browser that has lost the work never saves over a good copy.
const NOW = new Date().toLocaleString("sv"); // As in 2027-01-18 14:30:05.
const FILE = `work-${NOW.replace(/\D+/g, "-")}.zip`;

/** @type {((options: object) => Promise<Folder>) | undefined} */
const picker = Reflect.get(window, "showDirectoryPicker")?.bind(window);
export const canUseFolder = Boolean(picker);

/** @param {IDBRequest} request @returns {Promise<any>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Only IndexedDB can hold a folder. @param {(store: IDBObjectStore) => IDBRequest} ask */
async function inStore(ask) {
  try {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore("folder");
    const database = await answerTo(opening);
    return await answerTo(ask(database.transaction("folder", "readwrite").objectStore("folder")));
  } catch {
    return undefined; // The folder then lasts as long as the page.
  }
}

/** @type {Folder | undefined} */
let folder;
/** Resolves once the folder of an earlier visit is known. */
export const recalled = (async () => {
  if (canUseFolder) folder = await inStore((store) => store.get("chosen"));
})();

export function folderName() {
  return folder?.name ?? "";
}

/** Ask for a folder, and return whether one was chosen. */
export async function chooseFolder() {
  const chosen = await picker?.({ ...WRITING, id: "course-work" }).catch(() => undefined);
  if (!chosen) return false;
  folder = chosen;
  await inStore((store) => store.put(chosen, "chosen"));
  return true;
}

/** Ask to use the folder of an earlier visit, and return whether that was allowed. */
export async function reopenFolder() {
  return (await folder?.requestPermission(WRITING)) === "granted";
}

/** Return whether there was a folder that may be written to. @param {Blob} zip */
export function writeToFolder(zip) {
  // In turn, so that older work can never land on top of newer.
  return navigator.locks?.request(DATABASE, async () => {
    if (!folder || (await folder.queryPermission(WRITING)) !== "granted") return false;
    const stream = await (await folder.getFileHandle(FILE, { create: true })).createWritable();
    await stream.write(zip);
    await stream.close(); // The file changes only now, and all at once.
    return true;
  });
}
