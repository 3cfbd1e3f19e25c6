import type { Apply } from "../use-rule-changes.ts";
import type { Scope } from "./editing/problems.ts";
import type { CallRuleDraft } from "./use-call-rule-draft.ts";
import type { Examples } from "./use-trials.ts";

export type ViewProps = { draft: CallRuleDraft; scope: Scope; examples: Examples; apply: Apply };
