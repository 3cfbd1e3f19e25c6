/** A path with `.`, `..` and repeated slashes resolved. `root` is empty for a relative one. */
type Place = { root: string; names: string[] };

/** What a path can start from: `/`, a drive, a URL's host, a home (`~`, `~ann`) or a variable (`$HOME`). */
const ROOT = /^(?:\/|[a-z]:\/?|[a-z][a-z\d+.-]+:(?:\/\/[^/]*)?|[~$%][^/]*)/i;
const NETWORK_SHARE = /^\/\/+[^/]+\/+[^/]+/;
/** Paths that tools read in different ways: with NUL, a space in front, `.. ` (Windows), or `%2e` in a URL. */
const UNCLEAR = /\0|^\s|(?:^|[/\\])\.\. [. ]*(?:[/\\]|$)|^[a-z][a-z\d+.-]+:.*%(?:2e|2f|5c)/is;

/**
 * Whether a path is surely the folder or inside it, from the text alone: links are not followed. A relative
 * path is never inside an absolute folder, since the working folder is unknown.
 */
export function within(path: string, folder: string): boolean {
  if (path === "" || folder === "" || UNCLEAR.test(path) || UNCLEAR.test(folder)) return false;
  if (/^[a-z]:|^\\\\/i.test(folder)) return isInside(onWindows(path), onWindows(folder));
  // A backslash separates names on Windows and is part of a name elsewhere, so both readings must be inside.
  return (
    isInside(placeOf(withSlashes(path)), placeOf(withSlashes(folder))) &&
    (folder.includes("\\") || isInside(placeOf(path), placeOf(folder)))
  );
}

const withSlashes = (path: string) => path.replaceAll("\\", "/");

function onWindows(path: string): Place {
  const folded = withSlashes(path).replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return placeOf(folded, NETWORK_SHARE.exec(folded)?.[0]);
}

function placeOf(path: string, root = ROOT.exec(path)?.[0] ?? ""): Place {
  const names: string[] = [];
  for (const name of path.slice(root.length).split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") names.push(name);
    else if (names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (!root.endsWith("/")) names.push(name);
  }
  return { root, names };
}

function isInside(path: Place, folder: Place): boolean {
  return (
    path.root === folder.root &&
    folder.names.every((name, index) => name === path.names[index]) &&
    path.names[folder.names.length] !== ".."
  );
}
