import { addTo } from "../../../base/collections.ts";
import { isJsonObject, listOr, objectOr } from "../../../base/json/value.ts";
import { squash, wordsOf } from "../../../base/text.ts";
import type { Tool } from "../../schema.ts";
import { analyzeWord, isVerbAt } from "./lexicon.ts";
import type { Offer } from "./names.ts";

const MOST_KEYS = 32;
const MOST_PARSED = 10_000;

/** The names of a call's arguments. */
export function argumentNames(input: unknown): string[] {
  try {
    const value = typeof input === "string" && input.length <= MOST_PARSED ? JSON.parse(input) : input;
    const keys = Object.keys(objectOr(value));
    return keys.slice(0, MOST_KEYS).map((key) => key.slice(0, 64));
  } catch {
    return [];
  }
}

/** Parameters whose values are commands, in a tool that does several things. */
const SELECTOR =
  /^(?:action|command|cmd|operation|op|method|mode|function|tool|skill|agent|subagent)(?:_?(?:name|type))?$/i;

const parametersOf = ({ parameters }: Tool) => Object.entries(objectOr(parameters?.properties));

const keyOf = (words: readonly string[]): string => [...new Set(words)].sort().join(" ");

/** Finds tools by their parameters. */
export class ParameterIndex {
  private readonly keys: (Set<string> | undefined)[] = [];
  private readonly byCommand = new Map<string, number[]>();

  constructor(private readonly tools: readonly Tool[]) {
    tools.forEach((tool, index) => {
      for (const [name, schema] of parametersOf(tool)) {
        if (!isJsonObject(schema) || !Array.isArray(schema.enum) || !SELECTOR.test(name)) continue;
        const nouns = wordsOf(tool.name).filter((word) => !isVerbAt(analyzeWord(word), false));
        for (const words of schema.enum.map((value) => wordsOf(String(value)))) {
          for (const key of new Set([keyOf(words), keyOf([...words, ...nouns])]))
            addTo(this.byCommand, key, index);
        }
      }
    });
  }

  /** A model may call a tool's command: `left_click` of `computer`, or `get_comments` of `issue_read` as `get_issue_comments`. */
  matchCommand(words: readonly string[], offer: Offer): void {
    offer(this.byCommand.get(keyOf(words)), 0.8, "the name is one of this tool's commands");
  }

  /** From 1, when the tool takes every argument and needs no other, to -1. It is 0 when nothing is declared. */
  fit(index: number, keys: readonly string[]): number {
    const tool = this.tools[index] as Tool;
    const declared = this.keys[index] ?? new Set(parametersOf(tool).map(([name]) => squash(name)));
    this.keys[index] = declared;
    if (declared.size === 0 || keys.length === 0) return 0;
    const taken = keys.filter((key) => declared.has(key)).length;
    const required = listOr(tool.parameters?.required);
    const missing = taken === 0 ? 0 : required.filter((name) => !keys.includes(squash(String(name)))).length;
    return (2 * taken) / (keys.length + missing) - 1;
  }

  /** When the name says nothing, the arguments may still fit exactly one tool. */
  matchArguments(keys: readonly string[], weight: number, offer: Offer): void {
    const fitting = this.tools.flatMap((_, index) => (this.fit(index, keys) === 1 ? index : []));
    const score = Math.min(0.9, weight * (fitting.length === 1 ? 0.6 : 0.3));
    offer(fitting, score, "the name says nothing, but the arguments fit");
  }
}
