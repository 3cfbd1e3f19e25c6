import type { Decider } from "../decide.ts";

export const decideWorkflow: Decider = () => ({ reasoning: "", text: "", calls: [] });
