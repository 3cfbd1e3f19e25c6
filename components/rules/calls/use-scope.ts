import { useMemo } from "react";
import { callableTools } from "@/lib/validator/catalog.ts";
import type { Workspace } from "@/lib/workspace/schema.ts";
import type { Scope } from "./editing/problems.ts";

export function useScope({ tools: all, intents }: Workspace): Scope {
  return useMemo(() => {
    const tools = callableTools(all);
    return { tools, names: new Set(tools.map(({ name }) => name)), intents: intents.map(({ name }) => name) };
  }, [all, intents]);
}
