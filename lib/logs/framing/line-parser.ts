import { isJsonObject, objectOr, parseJson } from "../../base/json/value.ts";

type Known = { text: string; value: unknown };

const KEY = '"tools":';
const MARK = `tools-${Math.random()}`;
const MOST = { lists: 64, listSize: 200_000 };

/**
 * Parses the lines of one file. Most of a logged request is the same list of tools as before, so that text is parsed
 * once, and its value shared.
 */
export class LineParser {
  /** The one that was used last comes first. */
  private readonly known: Known[] = [];

  /** The value, or `undefined` when the line is not JSON. */
  parse(line: string): unknown {
    const key = line.indexOf(KEY);
    const start = key + KEY.length + (line[key + KEY.length] === " " ? 1 : 0);
    const list = key >= 0 && line[start] === "[" && this.listAt(line, start);
    if (!list) return parseJson(line);
    const value = parseJson(`${line.slice(0, start)}"${MARK}"${line.slice(start + list.text.length)}`);
    const record = objectOr(value);
    const holder =
      record.tools === MARK ? record : Object.values(record).find((each) => objectOr(each).tools === MARK);
    if (!isJsonObject(holder)) return parseJson(line);
    holder.tools = list.value;
    return value;
  }

  private listAt(line: string, start: number): Known | undefined {
    const at = this.known.findIndex(
      ({ text }) => line[start + text.length - 1] === "]" && line.slice(start, start + text.length) === text,
    );
    const list = at < 0 ? readList(line.slice(start, start + MOST.listSize)) : this.known.splice(at, 1)[0];
    if (list && this.known.unshift(list) > MOST.lists) this.known.pop();
    return list;
  }
}

/** The list with which the text begins. */
function readList(text: string): Known | undefined {
  let [depth, isInString] = [0, false];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\\") at++;
    else if (char === '"') isInString = !isInString;
    else if (!isInString && char === "[") depth++;
    else if (!isInString && char === "]" && --depth === 0) {
      // A copy, since a slice would keep its whole line alive.
      const list = structuredClone(text.slice(0, at + 1));
      const value = parseJson(list);
      return value === undefined ? undefined : { text: list, value };
    }
  }
  return undefined;
}
