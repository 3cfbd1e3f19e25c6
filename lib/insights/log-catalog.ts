import { isJsonObject, isSame, type JsonObject } from "../base/json/value.ts";
import { LIMITS } from "../base/limits.ts";
import { callsOf } from "../conversation/message.ts";
import type { LoggedConversation } from "../logs/log.ts";
import { schemaProblem } from "../validator/arguments/compile.ts";
import type { WorkspaceTool } from "../workspace/schema.ts";

/** These restrict nothing, so the latest version's will do. */
const NOTES = new Set(["description", "title", "default", "examples"]);

/**
 * The tools that a log defines. A workspace's schema applies on top of a log's own, so where a tool has several
 * versions, it keeps only the limits on which they all agree.
 */
export class LogCatalog {
  /** Every conversation has definitions, and every tool one version. The catalog then tells a judge nothing new. */
  isRedundant = true;
  private readonly byName = new Map<string, WorkspaceTool>();
  private readonly seen = new WeakSet<object>();

  add({ tools, messages }: LoggedConversation): void {
    this.isRedundant &&= Boolean(tools?.length) || !messages.some((message) => callsOf(message).length > 0);
    for (const list of [tools, ...messages.map((message) => message.tools)]) {
      if (!list || this.seen.has(list)) continue;
      this.seen.add(list);
      this.isRedundant &&= list.length > 0;
      for (const tool of list) {
        const known = this.byName.get(tool.name);
        const before = known?.parameters;
        this.isRedundant &&= known
          ? known.description === tool.description && isSame(before, tool.parameters)
          : this.byName.size < LIMITS.tools;
        const parameters =
          before && tool.parameters ? commonSchema(before, tool.parameters) : (tool.parameters ?? before);
        if (this.byName.has(tool.name) || this.byName.size < LIMITS.tools)
          this.byName.set(tool.name, { ...tool, parameters });
      }
    }
  }

  tools(): WorkspaceTool[] {
    return [...this.byName.values()].map((tool) =>
      tool.parameters && schemaProblem(tool.parameters) ? { ...tool, parameters: undefined } : tool,
    );
  }
}

/** A schema that accepts whatever either of these does, and has the properties of both. */
function commonSchema(earlier: JsonObject, later: JsonObject): JsonObject {
  const keywords = Object.entries(later).flatMap(([keyword, value]): [string, unknown][] => {
    const other = earlier[keyword];
    if (NOTES.has(keyword) || isSame(value, other)) return [[keyword, value]];
    if (Array.isArray(value) && Array.isArray(other)) {
      if (keyword === "required") return [[keyword, value.filter((name) => other.includes(name))]];
      return keyword === "enum" ? [[keyword, [...new Set([...other, ...value])]]] : [];
    }
    if (!isJsonObject(value) || !isJsonObject(other)) return [];
    if (keyword === "items") return [[keyword, commonSchema(other, value)]];
    if (!/^(?:properties|\$defs|definitions)$/.test(keyword)) return [];
    const members = Object.entries({ ...other, ...value }).map(([name, member]) => {
      const before = Object.hasOwn(other, name) ? other[name] : member;
      return [name, isJsonObject(before) && isJsonObject(member) ? commonSchema(before, member) : true];
    });
    return [[keyword, Object.fromEntries(members)]];
  });
  return Object.fromEntries(keywords);
}
