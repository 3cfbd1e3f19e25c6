import type { Decider } from "../decide.ts";

export const decideCode: Decider = () => ({ reasoning: "", text: "", calls: [] });
