import packageJson from "../../../package.json" with { type: "json" };

export const INSTALL = `npm --prefix "$CLONE" run pack:lib -- "$PWD"
npm install ./toolgate-lib-${packageJson.version}.tgz`;

const importOf = (file: string): string => `import workspace from "./${file}" with { type: "json" };`;

export const aiSdk = {
  title: "Wrap the model",
  hint: "With AI SDK 6 or 7, a rejected call is answered and retried inside the step. Only valid calls reach your tools.",
  code: (file: string) => `import { withToolgate } from "toolgate/ai-sdk";
${importOf(file)}

// Pass this to generateText or streamText, in place of your model.
const guarded = withToolgate(model, { workspace });`,
};

export const ownLoop = {
  title: "Check each call before it runs",
  hint: "Send what this returns to the model as the call's result. The tools are this workspace's. Where one is marked as needing approval, runTool must ask.",
  code: (file: string) => `import { createValidator } from "toolgate";
${importOf(file)}

const validator = createValidator(workspace);

function answer(call: { name: string; arguments: unknown }, messages: object[]) {
  const verdict = validator.check(call, { messages });
  if (verdict.ok) return runTool(verdict.call);
  if (verdict.retryable) return verdict.feedback;
  throw new Error(verdict.feedback);
}`,
};

export function ciCommands(workspaceFile: string, casesFile: string): string {
  return `node_modules/.bin/toolgate lint ${workspaceFile} --fail-on error
node_modules/.bin/toolgate eval ${casesFile} \\
  --catalog ${workspaceFile} --max-regressions 0`;
}
