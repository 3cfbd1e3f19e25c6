import { setOf, squash, wordsOf } from "../../../base/text.ts";
import { WRAPPER_SEGMENTS, WRAPPER_WORDS } from "./vocabulary/topics.ts";

/** A called name without markup, repeats and wrappers: `functions.read_file<|call|>` is `read_file`. */
export type CleanName = {
  /** The words of each part between namespace separators, without wrappers. The last is the name proper. */
  segments: string[][];
  /** The letters of each of those parts, and of them all. */
  parts: string[];
  letters: string;
  /** The name before wrappers were removed. */
  head: string;
  /** Other stretches of the text, any of which could be a tool's name. */
  strays: string[];
  /** What was removed, in words for a suggestion's reason. */
  undone: string[];
};

const wrapperWords = setOf(WRAPPER_WORDS);
const wrapperSegments = setOf(WRAPPER_SEGMENTS);

const MARKUP =
  /<[|｜][^<>]*>|<\/\w*>|<(?:arg_\w+|think|parameter[^<>]*)>|\bto=|&(?:quot|lt|gt)|\bprint\(|[<>|｜()[\]{}"'`=,;\n\r]|\\n/;
const NAMESPACE = /[.:/\\]+|__+|--+/;
const CALL_ID = /^(?:call|toolu|chatcmpl|tooluse)[-_](?:[\w-]*[-_])?(?=[a-z]*\d)[a-z\d]{6,}$/i;

export function cleanName(name: string): CleanName {
  const undone: string[] = [];
  const pieces = name.split(MARKUP).filter((piece) => piece.trim() !== "");
  const [first = "", ...strays] =
    pieces.length > 1 ? pieces.filter((piece) => segmentsOf(piece).length > 0) : pieces;
  if (first.trim() !== name.trim()) undone.push("leaked markup or arguments");

  const head = withoutRepeats(CALL_ID.test(first) ? "" : first.trim());
  if (head !== first.trim() && head !== "") undone.push("a repeat");
  const segments = segmentsOf(head);
  const parts = segments.map((words) => words.join(""));
  const letters = parts.join("");
  if (letters !== squash(head)) undone.push("a wrapper");
  const inProse = /\s/.test(name) ? (name.match(/[a-z\d]+(?:[_-]+[a-z\d]+)+/gi) ?? []) : [];
  return { segments, parts, letters, head, strays: [...strays, ...inProse], undone };
}

/** A name's parts, each as its words. It serves for the catalog's names too. */
export function segmentsOf(name: string): string[][] {
  const segments: string[][] = [];
  for (const part of name.split(NAMESPACE)) {
    const words = wordsOf(part);
    if (wrapperSegments.has(words.join(""))) continue;
    // A plural at the end is an object: `list_functions`.
    while (wrapperWords.has(words.at(-1) ?? "") && words.at(-1) !== "functions") words.pop();
    while (wrapperWords.has(words[0] ?? "")) words.shift();
    const text = words.join("");
    if (!/^\d*$/.test(text) && !wrapperSegments.has(text)) segments.push(words);
  }
  return segments;
}

/** A client that appends every streamed copy of a name makes `read_fileread_file`. */
function withoutRepeats(name: string): string {
  const letters = squash(name);
  const period = (letters + letters).indexOf(letters, 1);
  if (period < 2 || period >= letters.length) return name;
  let end = period;
  while (squash(name.slice(0, end)).length < period) end++;
  return name.slice(0, end);
}
