import { byName, isLogFileName } from "@/lib/logs/file-names.ts";

/** A file to send, by its path in the folder that it came in. */
export type LogFile = { name: string; file: Blob };

/** `leftOut` counts the files of folders that are no logs by their names, and `unreadable` names what could not be opened. */
export type Chosen = { files: LogFile[]; leftOut: number; unreadable: string[] };

/** A browser lists a folder in no order. */
const sorted = (files: LogFile[]) => files.sort((first, second) => byName(first.name, second.name));

/** A file that was chosen by itself is taken whatever its name. */
export function chosenFiles(picked: readonly File[]): Chosen {
  const files = picked
    .filter(({ webkitRelativePath: path }) => !path || isLogFileName(path))
    .map((file) => ({ name: file.webkitRelativePath || file.name, file }));
  return { files: sorted(files), leftOut: picked.length - files.length, unreadable: [] };
}

/** Call it during the drop event: afterwards the browser has emptied the transfer. */
export async function droppedFiles({ items }: DataTransfer): Promise<Chosen> {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const chosen = chosenFiles(dropped.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? file : [])));

  async function visit(entry: FileSystemEntry): Promise<void> {
    const name = entry.fullPath.slice(1);
    try {
      if (entry.isDirectory) for await (const child of entriesIn(entry)) await visit(child);
      else if (isLogFileName(name)) chosen.files.push({ name, file: await fileOf(entry) });
      else chosen.leftOut++;
    } catch {
      chosen.unreadable.push(name);
    }
  }
  for (const { entry } of dropped) if (entry?.isDirectory) await visit(entry);
  return { ...chosen, files: sorted(chosen.files) };
}

/** A reader gives a folder's entries a hundred at a time, and then none. */
async function* entriesIn(folder: FileSystemEntry): AsyncIterable<FileSystemEntry> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (entries.length === 0) return;
    yield* entries;
  }
}

function fileOf(entry: FileSystemEntry): Promise<File> {
  return new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle));
}
