import { isJsonObject, type JsonObject, listOr, objectOr, textOf } from "../../base/json/value.ts";
import type { LogFormat } from "../format.ts";
import { conversationIdIn, nameIn, unpacked } from "../keys.ts";
import { readTime } from "../time.ts";
import { Traces } from "./traces.ts";

/** LangSmith's runs, flat or with their `child_runs`. */
export const langSmith: LogFormat = {
  recognizes: (run) => typeof run.run_type === "string",
  open(log) {
    const traces = new Traces(log);

    function add(run: JsonObject, trace: string, parentId?: string): void {
      const extra = objectOr(unpacked(run.extra));
      const metadata = objectOr(unpacked(extra.metadata ?? run.metadata));
      const parameters = objectOr(extra.invocation_params ?? metadata.ls_invocation_params);
      const type = textOf(run.run_type)?.toLowerCase();
      const outputs = unpacked(run.outputs);
      // A value that is no object is wrapped, as `{ output: 42 }`.
      const [wrapped, other] = Object.keys(objectOr(outputs));
      const isWrapped = type === "tool" && other === undefined && /^outputs?$/.test(wrapped ?? "output");
      traces.add({
        kind: type === "llm" ? "model" : type === "tool" ? "tool" : "step",
        trace,
        id: nameIn(run.id),
        parentId: nameIn(run.parent_run_id) ?? parentId,
        // A run's own `session_id` is its project.
        session: conversationIdIn(metadata) ?? nameIn(run.thread_id),
        name: type === "tool" ? nameIn(run.name) : undefined,
        at: readTime(run.start_time, log.notes),
        model: nameIn(metadata.ls_model_name ?? parameters.model ?? parameters.model_name),
        input: type === "tool" ? argumentsIn(unpacked(run.inputs)) : run.inputs,
        output: isWrapped && isJsonObject(outputs) ? outputs[wrapped ?? ""] : outputs,
        error: nameIn(run.error) ?? (run.status === "error" ? "" : undefined),
        callId: nameIn(extra.tool_call_id ?? metadata.tool_call_id),
        definitions: parameters.tools ?? parameters.functions ?? objectOr(extra.options).tools,
      });
      for (const child of listOr(unpacked(run.child_runs)).filter(isJsonObject))
        add(child, trace, nameIn(run.id));
    }

    return {
      add(run, { line }) {
        log.notes.format("LangSmith export");
        // `dotted_order` begins with the root's time and id.
        const root = /^\w+?Z([^.]+)/.exec(textOf(run.dotted_order) ?? "")?.[1];
        add(
          run,
          nameIn(run.trace_id) ?? root ?? nameIn(run.parent_run_id) ?? nameIn(run.id) ?? `line ${line}`,
        );
      },
      end: () => traces.end(),
    };
  },
};

/** LangChain may record a tool's arguments as one text: `{ input: "{'city': 'Oslo'}" }`. */
function argumentsIn(inputs: unknown): unknown {
  const { input, ...others } = objectOr(inputs);
  const inner = typeof input === "string" && Object.keys(others).length === 0 && unpacked(input);
  return isJsonObject(inner) ? inner : inputs;
}
