import { firstCodePoints, wordsOf } from "../base/text.ts";
import { isRejection } from "../events/attempts.ts";
import { isTranscript, modelName } from "../events/origin.ts";
import type { NewEvent } from "../events/schema.ts";
import { reportFor } from "../modes/reports.ts";

/**
 * What a run can be found by. A `miss` is a gate with the name that it rejected, or with the rule that decided;
 * `staged` repeats one that did not come from a real model.
 */
export type RunFacet = "word" | "mode" | "model" | "gate" | "miss" | "staged";
export type Term = { facet: RunFacet; value: string };

const WORD_LENGTH = 24;
const WORDS_PER_TEXT = 200;
const NAME_LENGTH = 100;

const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"];
const UNSPACED_LETTER = UNSPACED_SCRIPTS.map((script) => `\\p{scx=${script}}`).join("");
/** A stretch of a script that has no spaces between its words. */
const UNSPACED = new RegExp(`[${UNSPACED_LETTER}][${UNSPACED_LETTER}\\p{M}]*`, "gu");
const STRETCH_LENGTH = 4_000;

/** Such a stretch counts as one word, and a search looks anywhere inside it. */
export function isUnspaced(word: string): boolean {
  return word.search(UNSPACED) === 0;
}

/** `このREADMEを読む` gives `この`, `readme` and `を読む`. */
export function searchWords(text: string): string[] {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  // Composed again, so that パス is not found in パズル.
  const words = wordsOf(bare.replace(UNSPACED, (stretch) => ` ${stretch.normalize("NFC")} `));
  return words.map((word) => firstCodePoints(word, isUnspaced(word) ? STRETCH_LENGTH : WORD_LENGTH));
}

/** `GitHub` is found as `github` as well as by its parts. */
function wordTerms(text: string): Term[] {
  const words = new Set([...searchWords(text.toLowerCase()), ...searchWords(text)]);
  return [...words].slice(0, WORDS_PER_TEXT).map((value) => ({ facet: "word", value }));
}

export function missValue(gate: string, name: string): string {
  return `${gate} ${firstCodePoints(name, NAME_LENGTH)}`;
}

export function readMiss(value: string): { gate: string; name: string } {
  const space = value.indexOf(" ");
  return { gate: value.slice(0, space), name: value.slice(space + 1) };
}

export function termsOf(events: readonly NewEvent[]): Term[] {
  const terms: Term[] = [];
  let isRealModel = true;
  // Steps follow one another, so these are always about the latest.
  let isReplyInjected = false;
  const injectedCalls = new Set<string>();
  function miss(gate: string, name: string, isInjected = false): void {
    const value = missValue(gate, name);
    terms.push({ facet: "gate", value: gate }, { facet: "miss", value });
    if (gate !== "reply") terms.push(...wordTerms(name));
    if (!isRealModel || isReplyInjected || isInjected) terms.push({ facet: "staged", value });
  }

  const { missesIn } = reportFor(events);
  for (const event of events) {
    for (const { gate, name } of missesIn?.(event) ?? []) miss(gate, name);
    switch (event.type) {
      case "run-started": {
        const { model, mode, prompt, proxy } = event;
        isRealModel = "id" in model || isTranscript(model);
        terms.push(
          { facet: "mode", value: proxy ? "proxy" : mode },
          { facet: "model", value: modelName(model) ?? "transcript" },
          ...wordTerms(prompt),
        );
        break;
      }
      case "step-finished":
        isReplyInjected = event.injected !== undefined;
        break;
      case "call-proposed":
        if (event.injected) injectedCalls.add(event.callId);
        terms.push(...wordTerms(event.name));
        break;
      case "call-rejected":
        if (isRejection(event)) miss(event.gate, event.rule ?? event.name, injectedCalls.has(event.callId));
        break;
      case "reply-rejected":
        miss("reply", event.code);
        break;
    }
  }
  return terms;
}
