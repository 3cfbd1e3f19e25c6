import { isGlob, matchesGlob } from "../base/glob.ts";
import { clip } from "../base/text.ts";
import type { Files } from "../workspace/schema.ts";
import { failed, succeeded, type ToolOutcome } from "./outcome.ts";

export const FILE_LIMITS = {
  pathLength: 1_024,
  fileBytes: 256 * 1024,
  totalBytes: 5 * 1024 * 1024,
  files: 1_000,
  matches: 50,
} as const;

/** `key` is the path as the workspace spells it, so that a write replaces the entry rather than doubling it. */
type Tree = Map<string, { key: string; text: string }>;

/** The root is the empty string, and `..` stops there. */
function normalize(path: string): string {
  const segments: string[] = [];
  for (const segment of path.trim().split(/[\\/]/)) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}

function treeOf(files: Files): Tree {
  return new Map(Object.entries(files).map(([key, text]) => [normalize(key), { key, text }]));
}

function isDirectory(tree: Tree, path: string): boolean {
  return path === "" || [...tree.keys()].some((file) => file.startsWith(`${path}/`));
}

function noFileAt(tree: Tree, path: string): ToolOutcome {
  const problem = isDirectory(tree, normalize(path)) ? "is a directory" : "file not found";
  return failed(`${problem}: ${clip(path, FILE_LIMITS.pathLength) || "."}`);
}

export function readFile(files: Files, path: string): ToolOutcome {
  const tree = treeOf(files);
  const file = tree.get(normalize(path));
  return file ? succeeded(file.text) : noFileAt(tree, path);
}

export function writeFile(files: Files, given: string, content: string): ToolOutcome {
  const tree = treeOf(files);
  const path = normalize(given);
  if (path.length > FILE_LIMITS.pathLength) {
    return failed(`the path is longer than ${FILE_LIMITS.pathLength} characters`);
  }
  if (isDirectory(tree, path)) return noFileAt(tree, given);
  const inTheWay = [...tree.keys()].find((file) => path.startsWith(`${file}/`));
  if (inTheWay !== undefined) return failed(`not a directory: ${inTheWay}`);

  const existing = tree.get(path);
  const bytes = Buffer.byteLength(content);
  const others = [...tree.values()].filter((file) => file !== existing);
  if (bytes > FILE_LIMITS.fileBytes) return failed("file too large: the limit is 256 KB");
  if (!existing && others.length >= FILE_LIMITS.files) {
    return failed(`too many files: the limit is ${FILE_LIMITS.files}`);
  }
  if (others.reduce((total, { text }) => total + Buffer.byteLength(text), bytes) > FILE_LIMITS.totalBytes) {
    return failed("no space left: the files may hold 5 MB in all");
  }
  // A computed key makes an own property, even of `__proto__`.
  return succeeded({ path, bytes, created: !existing }, { [existing?.key ?? path]: content });
}

export function editFile(files: Files, path: string, oldText: string, newText: string): ToolOutcome {
  const tree = treeOf(files);
  const file = tree.get(normalize(path));
  if (!file) return noFileAt(tree, path);
  if (oldText === "") return failed("old_text is empty");
  const at = file.text.indexOf(oldText);
  if (at < 0) return failed(`old_text does not occur in ${path}`);
  if (file.text.includes(oldText, at + 1)) {
    return failed(`old_text occurs more than once in ${path}; include more of the text around it`);
  }
  const before = file.text.slice(0, at);
  const outcome = writeFile(files, path, before + newText + file.text.slice(at + oldText.length));
  if (!outcome.ok) return outcome;
  return succeeded({ path: normalize(path), line: before.split("\n").length, edited: true }, outcome.written);
}

export function listDirectory(files: Files, given: string): ToolOutcome {
  const tree = treeOf(files);
  const path = normalize(given);
  if (!isDirectory(tree, path)) {
    const problem = tree.has(path) ? "not a directory" : "directory not found";
    return failed(`${problem}: ${clip(given, FILE_LIMITS.pathLength)}`);
  }
  const prefix = path && `${path}/`;
  const entries = [...tree.keys()]
    .filter((file) => file.startsWith(prefix))
    .map((file) => file.slice(prefix.length).replace(/\/.*/s, "/"));
  return succeeded({ path: path || ".", entries: [...new Set(entries)].sort() });
}

/** Files whose path matches come first, then the lines that hold the text. Case is ignored. */
export function searchFiles(files: Files, query: string): ToolOutcome {
  const wanted = query.trim().toLowerCase();
  if (wanted === "") return failed("the query is empty");
  if (wanted.length > FILE_LIMITS.pathLength) {
    return failed(`the query is longer than ${FILE_LIMITS.pathLength} characters`);
  }
  const sorted = [...treeOf(files)].sort(([first], [second]) => (first < second ? -1 : 1));
  const byName = sorted
    .filter(([path]) => pathMatches(path.toLowerCase(), wanted))
    .map(([path]) => ({ path }));
  const byContent = sorted.flatMap(([path, { text }]) =>
    text
      .split("\n")
      .flatMap((line, index) =>
        line.toLowerCase().includes(wanted) ? [{ path, line: index + 1, text: clip(line.trim(), 200) }] : [],
      ),
  );
  const matches = [...byName, ...byContent];
  const omitted = matches.length - FILE_LIMITS.matches;
  return succeeded({
    query,
    matches: matches.slice(0, FILE_LIMITS.matches),
    ...(omitted > 0 && { omitted }),
  });
}

function pathMatches(path: string, wanted: string): boolean {
  if (!isGlob(wanted)) return path.includes(wanted);
  // `*` already crosses slashes, and `**/` must also match no directory at all.
  const glob = wanted.replaceAll("**/", "*");
  return matchesGlob(glob, path) || matchesGlob(glob, path.slice(path.lastIndexOf("/") + 1));
}
