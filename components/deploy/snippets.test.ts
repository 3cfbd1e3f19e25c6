import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { SNIPPETS } from "./snippets.ts";

const URL = "http://127.0.0.1:3000/api/workspaces/a/v1";

test.each([
  [{}, "none"],
  [{ OPENAI_API_KEY: "" }, "none"],
  [{ OPENAI_API_KEY: "sk-own" }, "sk-own"],
])("the Node snippet runs as it is, in the environment %j", (env, key) => {
  const program = `${SNIPPETS.node(URL, true)}\nconsole.log(client.baseURL, client.apiKey);`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], { env });
  expect(String(output).trim()).toBe(`${URL} ${key}`);
});
