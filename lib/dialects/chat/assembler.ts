import { readLoose } from "../../base/json/loose.ts";
import { ModelFailure, tooLarge } from "../failure.ts";
import { REPLY_LIMITS } from "../limits.ts";
import { ObjectProgress } from "./object-progress.ts";

/** One entry of a chunk's `tool_calls`. What the server left out is empty. */
export type Fragment = {
  index?: number;
  id: string;
  name: string;
  arguments: string;
  signature?: string;
  note?: string;
};

export type AssembledCall = Omit<Fragment, "note"> & { notes: Set<string> };

type Draft = AssembledCall & {
  progress: ObjectProgress;
  /** The arguments, on the reading that a fragment which repeats all before it replaces them. */
  resent: string;
  /** The name came again after the arguments were whole: an echo, or the start of a second call. */
  isNamedAgain?: boolean;
};

/**
 * Joins streamed fragments into calls. Servers omit, repeat and reuse both `index` and `id`, so the
 * arguments have a say too: an object that is still open has more to come, and a whole one has not.
 */
export class CallAssembler {
  private readonly drafts: Draft[] = [];

  add(fragment: Fragment): void {
    if (!fragment.id && !fragment.name && !fragment.arguments && !fragment.signature) return;
    const candidate = this.candidateFor(fragment);
    const draft =
      candidate && !startsAnother(candidate, fragment) ? candidate : this.open(fragment, candidate);
    if (fragment.note) draft.notes.add(fragment.note);
    if (draft === candidate && fragment.index === undefined) {
      draft.notes.add("Joined fragments that had no index");
    }
    draft.id ||= fragment.id;
    draft.signature ??= fragment.signature;
    addName(draft, fragment.name);
    addArguments(draft, fragment.arguments);
  }

  /** Some servers end by sending each call once more, whole. It must not run twice. */
  calls(isCutShort = false): AssembledCall[] {
    for (const draft of this.drafts) chooseArguments(draft, isCutShort);
    return this.drafts.filter((draft, position) => {
      const original = this.drafts.slice(0, position).find((earlier) => isResend(earlier, draft));
      original?.notes.add("Ignored a second copy of this call");
      return !original;
    });
  }

  private candidateFor({ index, id, name, arguments: text }: Fragment): Draft | undefined {
    const indexed = index === undefined ? this.drafts : this.drafts.filter((draft) => draft.index === index);
    const known = indexed.findLast((draft) => id !== "" && draft.id === id) ?? indexed.at(-1);
    if (known) return known;
    // An index that counts fragments rather than calls.
    const last = this.drafts.at(-1);
    const continues = last?.progress.state === "open" && !name && text && (!id || id === last.id);
    return continues ? last : undefined;
  }

  private open({ index, name }: Fragment, sibling: Draft | undefined): Draft {
    if (this.drafts.length >= REPLY_LIMITS.calls)
      throw new ModelFailure(tooLarge(`${REPLY_LIMITS.calls} calls`));
    const progress = new ObjectProgress();
    const draft: Draft = { index, id: "", name: "", arguments: "", resent: "", notes: new Set(), progress };
    if (name === "" && sibling?.isNamedAgain) draft.name = sibling.name;
    if (sibling && index !== undefined) draft.notes.add("Kept apart from another call with the same index");
    this.drafts.push(draft);
    return draft;
  }
}

function startsAnother(draft: Draft, { id, name, arguments: text }: Fragment): boolean {
  const { state } = draft.progress;
  const opensObject = text.trimStart().startsWith("{");
  const hasOtherName = name !== "" && draft.name !== "" && name !== draft.name;
  if (id !== "" && draft.id !== "" && id !== draft.id) {
    // A few servers make up an id for every fragment.
    if (name === "") return state === "whole" && (opensObject || text === "");
    return hasOtherName || state !== "open" || opensObject || text === "";
  }
  if (state !== "whole") return hasOtherName && state === "open" && opensObject;
  return (
    hasOtherName || (opensObject && draft.arguments !== "{}" && (name !== "" || draft.isNamedAgain === true))
  );
}

function addName(draft: Draft, name: string): void {
  if (name === "") return;
  if (draft.name === "") {
    draft.name = name;
  } else if (name === draft.name) {
    draft.notes.add("Ignored repeats of the name");
    draft.isNamedAgain = draft.progress.state === "whole";
  } else {
    draft.name = name.startsWith(draft.name) ? name : draft.name + name;
    draft.notes.add("Joined a name that came in pieces");
  }
}

function addArguments(draft: Draft, text: string): void {
  if (draft.arguments === "{}" && text.trimStart().startsWith("{")) {
    draft.arguments = "";
    draft.resent = "";
    draft.isNamedAgain = false;
    draft.notes.add("Dropped an empty object that came before the arguments");
  }
  const repeatsAll = text.length >= draft.resent.length && text.startsWith(draft.resent);
  draft.resent = repeatsAll ? text : draft.resent + text;
  draft.arguments += text;
  draft.progress.read(text);
}

/**
 * Some servers send all of the arguments so far in each fragment. Only the end shows it, since `{"a":` and then
 * `{"a":1}` is also how a nested object begins.
 */
function chooseArguments(draft: Draft, isCutShort: boolean): void {
  if (draft.resent === draft.arguments) return;
  const joined = readLoose(draft.arguments);
  if (joined.ok || (joined.reason === "truncated" && isCutShort) || !readLoose(draft.resent).ok) return;
  draft.arguments = draft.resent;
  draft.notes.add("Kept the last of fragments that each repeated all before them");
}

function isResend(first: Draft, second: Draft): boolean {
  const isSameSlot = first.id !== "" && first.id === second.id && first.index === second.index;
  return isSameSlot && first.name === second.name && first.arguments === second.arguments;
}
