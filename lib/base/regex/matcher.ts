import type { AST } from "@eslint-community/regexpp";
import { getOrCreate } from "../collections.ts";

export type Flags = { ignoreCase: boolean; multiline: boolean; dotAll: boolean; unicodeWords: boolean };

/** Is told of the work done, and throws to stop it. */
export type Meter = (steps: number) => void;

type Node = AST.Pattern | AST.Alternative | AST.Element;
type OneCharacter = AST.Character | AST.CharacterSet | AST.CharacterClass | AST.CharacterClassElement;
type Direction = 1 | -1;

/**
 * Runs the regular expressions that RE2 cannot: lookaround, backreferences and counts above 1,000. It never
 * backtracks. Each part of the pattern takes all the states that a match can be in, and gives those after it.
 */
export function matches(pattern: AST.Pattern, flags: Flags, text: string, meter: Meter): boolean {
  meter(text.length);
  const points: number[] = [];
  for (const character of text) points.push(character.codePointAt(0) as number);
  // A state is a position, plus `stride` times the index of its captures. Only backreferences need captures.
  const stride = points.length + 1;
  const hasCaptures = /\\[1-9k]/.test(pattern.raw);
  const captures: Record<number, number[]>[] = [{}];
  const captureIndexes = new Map<string, number>();
  const everywhere = () => Array.from({ length: stride }, (_, at) => at);
  const lookarounds = new Map<Node, Uint8Array>();
  const accepted = new Map<Node, Map<number, boolean>>();

  function advance(node: Node, states: number[], direction: Direction): number[] {
    meter(states.length + 1);
    if (states.length === 0) return states;
    switch (node.type) {
      case "Alternative":
        return (direction > 0 ? node.elements : node.elements.toReversed()).reduce(
          (reached, element) => advance(element, reached, direction),
          states,
        );
      case "Pattern":
      case "Group":
        return either(node, states, direction);
      case "CapturingGroup":
        if (node.references.length === 0) return either(node, states, direction);
        return distinct(
          states.flatMap((from) => either(node, [from], direction).map((to) => capture(node, from, to))),
        );
      case "Backreference":
        return distinct(states.flatMap((state) => repeatCapture(node, state, direction)));
      case "Quantifier":
        return repeat(node, states, direction);
      case "Assertion":
        return states.filter((state) => holds(node, state));
      default: {
        const known = getOrCreate(accepted, node, () => new Map<number, boolean>());
        const test = (point: number) => acceptsInCase(node as OneCharacter, point, flags);
        const reached: number[] = [];
        for (const state of states) {
          const point = points[(state % stride) - (direction > 0 ? 0 : 1)];
          if (point !== undefined && getOrCreate(known, point, test)) reached.push(state + direction);
        }
        return reached;
      }
    }
  }

  function either(node: { alternatives: AST.Alternative[] }, states: number[], direction: Direction) {
    const reached = node.alternatives.map((alternative) => advance(alternative, states, direction));
    return reached.length === 1 ? (reached[0] as number[]) : distinct(reached.flat());
  }

  function repeat({ element, min, max }: AST.Quantifier, states: number[], direction: Direction): number[] {
    let latest = states;
    for (let count = 0; count < min && latest.length > 0; count++)
      latest = advance(element, latest, direction);
    const reached = new Set(latest);
    for (let count = min; count < max && latest.length > 0; count++) {
      latest = advance(element, latest, direction).filter((state) => !reached.has(state));
      for (const state of latest) reached.add(state);
    }
    return [...reached];
  }

  function holds(node: AST.Assertion, state: number): boolean {
    const at = state % stride;
    const [before, after] = [points[at - 1], points[at]];
    switch (node.kind) {
      case "start":
      case "end": {
        const beyond = node.kind === "start" ? before : after;
        return beyond === undefined || (flags.multiline && isLineBreak(beyond));
      }
      case "word":
        return (isWord(before, flags) !== isWord(after, flags)) !== node.negate;
      default:
        return looksAround(node, state) !== node.negate;
    }
  }

  function looksAround(node: AST.LookaroundAssertion, state: number): boolean {
    const isAhead = node.kind === "lookahead";
    if (hasCaptures) return either(node, [state], isAhead ? 1 : -1).length > 0;
    // One pass in the other direction, from every position at once, finds all the places where it holds.
    const places = getOrCreate(lookarounds, node, () => {
      const found = new Uint8Array(stride);
      for (const at of either(node, everywhere(), isAhead ? -1 : 1)) found[at] = 1;
      return found;
    });
    return places[state] === 1;
  }

  function capture(group: AST.CapturingGroup, from: number, to: number): number {
    const [start, end] = [from % stride, to % stride];
    const captured = points.slice(Math.min(start, end), Math.max(start, end));
    const all = { ...captures[Math.floor(to / stride)], [group.start]: captured };
    const key = JSON.stringify(all);
    meter(key.length);
    return end + stride * getOrCreate(captureIndexes, key, () => captures.push(all) - 1);
  }

  function repeatCapture({ resolved }: AST.Backreference, state: number, direction: Direction): number[] {
    const all = captures[Math.floor(state / stride)];
    const captured = [resolved].flat().flatMap((group) => all?.[group.start] ?? []);
    meter(captured.length);
    const start = (state % stride) - (direction > 0 ? 0 : captured.length);
    const isRepeated = captured.every((point, index) =>
      casesOf(point, flags).includes(points[start + index] ?? -1),
    );
    return isRepeated ? [state + direction * captured.length] : [];
  }

  return advance(pattern, everywhere(), 1).length > 0;
}

const distinct = (states: number[]): number[] => (states.length > 1 ? [...new Set(states)] : states);

const isLineBreak = (point: number): boolean => /[\n\r\u2028\u2029]/.test(String.fromCodePoint(point));

function isWord(point: number | undefined, { unicodeWords }: Flags): boolean {
  const word = unicodeWords ? /[\p{L}\p{M}\p{N}_]/u : /\w/;
  return point !== undefined && word.test(String.fromCodePoint(point));
}

function casesOf(point: number, { ignoreCase }: Flags): number[] {
  if (!ignoreCase) return [point];
  const character = String.fromCodePoint(point);
  return [character, character.toLowerCase(), character.toUpperCase()].map(
    (each) => each.codePointAt(0) ?? 0,
  );
}

function acceptsInCase(node: OneCharacter, point: number, flags: Flags): boolean {
  if (node.type === "CharacterClass")
    return node.elements.some((element) => acceptsInCase(element, point, flags)) !== node.negate;
  if (node.type === "Character") return casesOf(point, flags).includes(node.value);
  if (node.type === "CharacterClassRange")
    return casesOf(point, flags).some((each) => each >= node.min.value && each <= node.max.value);
  if (node.type === "CharacterSet" && node.kind === "word") return isWord(point, flags) !== node.negate;
  // What is left matches one character, so JavaScript's own engine has nothing to backtrack over.
  return new RegExp(node.raw, flags.dotAll ? "su" : "u").test(String.fromCodePoint(point));
}
