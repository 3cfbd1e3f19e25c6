import { readFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";
import { openSession } from "../../../../public/py/session.js";
import { stringifyExact } from "../../../base/json/exact.ts";
import { answerTo, successOf } from "../../../events/attempts.ts";
import { timelineOf } from "../../../events/timeline.ts";
import { CODE_LIMITS } from "../../../modes/code/vocabulary.ts";
import { ok, settled } from "../../testing/app.ts";

// Under Node, Pyodide is no sandbox. Give this page only snippets that are written out in a test.

const FORGET_SERVERS = `
import shutil, sys
shutil.rmtree("servers", ignore_errors=True)
for name in [name for name in sys.modules if name.split(".")[0] == "servers"]:
    del sys.modules[name]
`;

let python: { pyodide; session };

/** One interpreter serves a whole file of tests. */
export async function startPython() {
  const pyodide = await loadPyodide();
  const read = (path) => readFile(new URL(`../../../../public/py/${path}`, import.meta.url), "utf8");
  python = { pyodide, session: await openSession(pyodide, read) };
}

/** Writes the step's reply by hand, and does the page's part. Gives the run once it is settled again. */
export async function attempt(id, text, { approve = true } = {}) {
  const { pyodide, session } = python;
  const { step } = (await settled(id)).events.at(-1);
  const send = async (message) => {
    await ok("POST", `/api/runs/${id}/steps/${step}/code`, { claim: "page", ...message });
    return settled(id);
  };
  await ok("POST", `/api/runs/${id}/steps/${step}/reply`, { text });
  const replied = await settled(id);
  const { type, code } = replied.events.at(-1);
  // Plain prose is rejected without any page.
  if (type !== "code-requested") return replied;
  await send({ type: "claim" });
  pyodide.runPython(FORGET_SERVERS);
  session.mount((await ok("GET", `/api/runs/${id}/code/tree`)).files);

  const output = [];
  let index = 0;
  const report = await session.run(code, CODE_LIMITS, {
    write: (stream, text) => output.push({ stream, text }),
    async call(name, args) {
      let run = await send({ type: "call", index: index++, call: { name, arguments: args } });
      const { approvalId } = run.events.at(-1);
      if (approvalId) {
        await ok("POST", `/api/runs/${id}/approvals/${approvalId}`, { approve });
        run = await settled(id);
      }
      const made = timelineOf(run.events).steps.at(-1).attempts.at(-1);
      return stringifyExact(successOf(made) ?? { error: answerTo(made).text });
    },
  });
  return send({ type: "result", report, output });
}
