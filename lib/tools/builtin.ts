import * as z from "zod";
import type { JsonObject } from "../base/json/value.ts";
import { describeValue } from "../validator/arguments/describe.ts";
import type { BuiltinName } from "../workspace/builtins.ts";
import type { Files } from "../workspace/schema.ts";
import { calculate } from "./calculator.ts";
import { readClock } from "./clock.ts";
import { editFile, listDirectory, readFile, searchFiles, writeFile } from "./files.ts";
import { failed, type ToolOutcome } from "./outcome.ts";

type Builtin = (args: JsonObject, files: Files) => ToolOutcome | Promise<ToolOutcome>;

/** A built-in checks its own arguments, since the arguments gate can be off and its schema can be edited. */
function builtin<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (args: z.infer<z.ZodObject<Shape>>, files: Files) => ReturnType<Builtin>,
): Builtin {
  const schema = z.object(shape);
  return (args, files) => {
    const parsed = schema.safeParse(args);
    if (parsed.success) return run(parsed.data, files);
    const problems = parsed.error.issues.map(({ path }) => {
      const key = String(path[0]);
      return args[key] === undefined
        ? `missing required parameter '${key}'`
        : `parameter '${key}' must be a string, got ${describeValue(args[key])}`;
    });
    return failed(problems.join("; "));
  };
}

const text = z.string();

const IMPLEMENTATIONS: Record<BuiltinName, Builtin> = {
  calculate: builtin({ expression: text }, ({ expression }) => calculate(expression)),
  get_time: builtin({ timezone: text.nullish() }, ({ timezone }) => readClock(timezone || "UTC", new Date())),
  read_file: builtin({ path: text }, ({ path }, files) => readFile(files, path)),
  write_file: builtin({ path: text, content: text }, ({ path, content }, files) =>
    writeFile(files, path, content),
  ),
  edit_file: builtin({ path: text, old_text: text, new_text: text }, (args, files) =>
    editFile(files, args.path, args.old_text, args.new_text),
  ),
  list_directory: builtin({ path: text.nullish() }, ({ path }, files) => listDirectory(files, path ?? "")),
  search_files: builtin({ query: text }, ({ query }, files) => searchFiles(files, query)),
};

export async function runBuiltin(name: BuiltinName, args: JsonObject, files: Files): Promise<ToolOutcome> {
  return IMPLEMENTATIONS[name](args, files);
}
