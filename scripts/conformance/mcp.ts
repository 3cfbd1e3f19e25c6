import type { JsonObject } from "../../lib/base/json/value.ts";
import { compileSchema } from "../../lib/validator/arguments/compile.ts";
import { type Check, readJsonFiles, share } from "./check.ts";

type ToolList = { tools: { name: string; inputSchema: JsonObject; outputSchema?: JsonObject }[] };

const KINDS = ["inputSchema", "outputSchema"] as const;

export const mcp: Check = {
  title: "Schemas of real MCP servers",
  folder: "mcp",
  run(folder) {
    const tools = readJsonFiles<ToolList>(folder).flatMap(([file, list]) =>
      list.tools.map((tool) => ({ ...tool, file })),
    );
    const reports = KINDS.map((kind) => {
      const compiled = tools.flatMap(({ file, name, [kind]: schema }) =>
        schema ? [{ place: `${file}, ${name}, ${kind}`, ...compileSchema(schema) }] : [],
      );
      const failures = compiled.flatMap((each) => (each.ok ? [] : `${each.place}: ${each.error}`));
      return {
        failures,
        figure: `${share(compiled.length - failures.length, compiled.length)} compile: ${kind}`,
      };
    });
    return {
      figures: reports.map(({ figure }) => figure),
      disagreements: reports.flatMap(({ failures }) => failures),
    };
  },
};
