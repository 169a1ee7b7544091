// The files in what was dropped or picked, with folders opened.

/** @typedef {{ name: string, open: () => Promise<Blob> }} Upload */

/** What systems leave in folders for their own use. @param {string} path */
const isHidden = (path) => /(^|\/)(\.|__MACOSX(\/|$)|thumbs\.db$|desktop\.ini$)/i.test(path);

/** @type {(files: Iterable<File>) => Upload[]} */
export const picked = (files) =>
  [...files]
    .filter((file) => !isHidden(file.webkitRelativePath.replace(/^[^/]*/, "")))
    .map((file) => ({ name: file.webkitRelativePath || file.name, open: async () => file }));

/** Call it within the event: the browser empties `transfer` afterwards. @type {(transfer: DataTransfer) => Promise<Upload[]>} */
export async function dropped(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.length) return picked(transfer.files);
  return (await Promise.all(entries.map(within))).flat();
}

/** @type {(entry: FileSystemEntry) => Promise<Upload[]>} */
async function within(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    const open = () => new Promise((resolve, reject) => file.file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), open }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A reader gives a hundred entries at a time, and then none.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.sort((a, b) => a.name.localeCompare(b.name));
    for (const each of batch) if (!isHidden(each.name)) found.push(...(await within(each)));
  }
}
