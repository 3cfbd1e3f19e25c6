import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { useRef, useState } from "react";
import { parseExact } from "@/lib/base/json/exact.ts";
import type { JsonObject } from "@/lib/base/json/value.ts";
import type { ProxyState } from "@/lib/contract/proxy.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import type { WorkspaceTool } from "@/lib/workspace/schema.ts";
import { RequestError } from "../data/api.ts";
import { asksForApproval } from "../data/proxy.ts";
import { Button } from "../ui/button.tsx";
import { ValueBlock } from "../ui/code-block.tsx";
import { Field, Input } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/section.tsx";
import { DIALECTS, type Dialect } from "./dialects.ts";

/** A message that asks for a tool by a name that is nearly right. */
function misspelledToolPrompt(tools: readonly WorkspaceTool[]): string {
  const plain = tools.filter(
    ({ kind, needsApproval, requires }) => kind !== "trigger" && !needsApproval && !requires?.length,
  );
  const tool = plain.find(({ parameters }) => !String(parameters?.required ?? "")) ?? plain[0];
  return tool ? `Call the tool ${tool.name.slice(0, -1)}` : "Hello";
}

type Props = { workspace: StoredWorkspace; proxy: ProxyState; dialect: Dialect };

/** Plays an agent that has this workspace's tools, for one request. */
export function TestRequest({ workspace, proxy, dialect }: Props) {
  const { upstream, target } = proxy;
  const hangUp = useRef<AbortController>(null);
  const [content, setContent] = useState(() => misspelledToolPrompt(workspace.tools));
  const [model, setModel] = useState("");
  const [key, setKey] = useState("");
  const client = useQueryClient();
  const needsModel = target !== null && !(upstream && "id" in upstream && upstream.id);
  const needsKey = target?.hasKey === false;

  const send = useMutation({
    async mutationFn(signal: AbortSignal) {
      const { exportCatalog } = await import("@/lib/formats/export-catalog.ts");
      const { format, ask } = DIALECTS[dialect];
      const tools: JsonObject[] = parseExact(exportCatalog(workspace.tools, format).text);
      const question = { id: workspace.id, key: needsKey ? key.trim() : "", signal, model, content };
      return ask({ ...question, ...(tools.length > 0 && { tools }) });
    },
    onSettled: () => client.invalidateQueries({ queryKey: ["runs"] }),
  });

  return (
    <Section title="Try it">
      <form
        className="flex flex-col gap-3 rounded-xl border bg-surface p-4"
        onSubmit={(event) => {
          event.preventDefault();
          hangUp.current?.abort();
          hangUp.current = new AbortController();
          send.mutate(hangUp.current.signal);
        }}
      >
        <div className="grid gap-3 empty:hidden sm:grid-cols-2">
          {needsModel && (
            <Field label="Model to ask for">
              {(control) => (
                <Input
                  {...control}
                  mono
                  required
                  value={model}
                  onChange={({ target }) => setModel(target.value)}
                />
              )}
            </Field>
          )}
          {needsKey && (
            <Field label="The agent's key, if it needs one">
              {(control) => (
                <Input
                  {...control}
                  mono
                  type="password"
                  value={key}
                  onChange={({ target }) => setKey(target.value)}
                />
              )}
            </Field>
          )}
        </div>
        <Field
          label="Message"
          hint="It goes through the proxy with this workspace's tools, as an agent would send it. No tool runs."
        >
          {(control) => (
            <div className="flex gap-2">
              <Input
                {...control}
                required
                className="flex-1"
                value={content}
                onChange={({ target }) => setContent(target.value)}
              />
              <Button type="submit" icon={Send} busy={send.isPending}>
                Send
              </Button>
            </div>
          )}
        </Field>
        {send.isPending && asksForApproval(proxy) && (
          <Notice
            action={
              <Button
                small
                onClick={() => {
                  hangUp.current?.abort();
                  send.reset();
                }}
              >
                Hang up
              </Button>
            }
          >
            Waiting for the reply. If a call needs approval, the reply is held until you answer it on this
            screen.
          </Notice>
        )}
        {send.error && (
          <Notice tone="bad">
            {send.error instanceof RequestError && send.error.status && (
              <strong className="font-semibold">The agent gets status {send.error.status}. </strong>
            )}
            {send.error.message}
          </Notice>
        )}
        {send.data && (
          <Section title="The agent gets">
            <ValueBlock value={send.data} label="the reply" />
          </Section>
        )}
      </form>
    </Section>
  );
}
