import { asText, isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { clip } from "../../base/text.ts";
import type { ToolCollector } from "../catalog/collector.ts";
import { refuse } from "../failure.ts";
import type { Document } from "../syntax/document.ts";
import { argumentsOf, followRefs } from "./arguments.ts";
import { Bundler } from "./bundler.ts";

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace|query)$/i;
const PATH_FIELD = /^(?:summary|description|servers|parameters|x-.*)$/;

export function isOpenApi(value: unknown): value is JsonObject {
  const version = isJsonObject(value) ? (value.openapi ?? value.swagger) : undefined;
  return typeof version === "string" || typeof version === "number";
}

/** Makes a tool of each operation of an OpenAPI 2 or 3 document. */
export function readOpenApi(
  document: JsonObject,
  lineOf: Document["lineOf"],
  collector: ToolCollector,
): void {
  const versionKey = "openapi" in document ? "openapi" : "swagger";
  const version = String(document[versionKey]);
  if (!/^[23](?:\.|$)/.test(version))
    refuse(
      `OpenAPI ${clip(version, 20)} cannot be read. Convert it to 2.0, 3.0 or 3.1.`,
      lineOf([versionKey]),
    );
  const bundler = new Bundler(document);
  const madeNames = new Map<string, number>();

  for (const [path, entry] of entriesOf(document.paths)) {
    if (path.startsWith("x-")) continue;
    const item = followRefs(document, entry);
    if (!item.ok) {
      collector.skip(path, () => lineOf(["paths", path]), `This path cannot be read: ${item.why}.`);
      continue;
    }
    for (const [method, operation] of Object.entries(item.value)) {
      if (PATH_FIELD.test(method)) continue;
      const getLine = () => lineOf(["paths", path, method]);
      const route = `${method.toUpperCase()} ${path}`;
      const followed = followRefs(document, operation);
      if (!METHOD.test(method) || !followed.ok) {
        const why = followed.ok ? `'${clip(method, 40)}' is not an HTTP method` : followed.why;
        collector.skip(route, getLine, `This operation cannot be read: ${why}.`);
        continue;
      }
      const { operationId, summary, description, tags, callbacks } = followed.value;
      const name = asText(operationId ?? "").trim() || nameFor(method, path, madeNames);
      const declared = argumentsOf(document, item.value, followed.value);
      const bundled = bundler.bundle(declared.schema);
      for (const note of [...declared.notes, ...bundled.notes]) collector.warnAbout(name, getLine, note);
      collector.leaveOut({ callbacks });
      const fields = {
        name,
        description: describe(summary, description) || route,
        parameters: bundled.schema,
        group: Array.isArray(tags) && tags.length > 0 ? asText(tags[0]) : undefined,
      };
      collector.add({ format: "openapi", getLine, fields });
    }
  }

  for (const [name] of entriesOf(document.webhooks)) {
    collector.skip(
      name,
      () => lineOf(["webhooks", name]),
      "A webhook is a request that the API sends, not one to call.",
    );
  }
}

/** The summary and the description, or only the description when it begins by repeating the summary. */
function describe(summary: unknown, description: unknown): string {
  const [short = "", long = ""] = [summary, description].map((text) => asText(text ?? "").trim());
  return long.startsWith(short.replace(/\.$/, "")) ? long : `${short}\n\n${long}`.trim();
}

function entriesOf(value: unknown): [string, unknown][] {
  return isJsonObject(value) ? Object.entries(value) : [];
}

/** `GET /pets/{id}` becomes `get_pets_by_id`. A repeat gets `_2`, `_3`: `taken` holds the last number for each name. */
function nameFor(method: string, path: string, taken: Map<string, number>): string {
  const words = path.replaceAll("{", "/by/").match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = [method.toLowerCase(), ...words].join("_");
  let name = stem;
  let number = taken.get(stem) ?? 1;
  while (taken.has(name)) name = `${stem}_${++number}`;
  taken.set(name, 1).set(stem, number);
  return name;
}
