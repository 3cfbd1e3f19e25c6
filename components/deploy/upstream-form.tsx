import { useState } from "react";
import type { ProxyState, Upstream } from "@/lib/contract/proxy.ts";
import { useChangeProxy } from "../data/proxy.ts";
import { useServerInfo } from "../data/workspaces.ts";
import { PRESETS, presetOf } from "../model/presets.ts";
import { Button } from "../ui/button.tsx";
import { Field, Input, Select } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

const CHOICES = PRESETS.filter(({ provider }) => provider !== "manual" && provider !== "local");

type Form = { preset: string; baseUrl: string; id: string };

function formOf(upstream: Upstream | null): Form {
  if (!upstream) return { preset: "", baseUrl: "", id: "" };
  const { baseUrl = "", id = "" } = upstream.provider === "simulated" ? {} : upstream;
  return { preset: presetOf(upstream).label, baseUrl, id };
}

function upstreamOf({ preset, baseUrl, id }: Form): Upstream | null {
  const provider = CHOICES.find(({ label }) => label === preset)?.provider;
  if (!provider || provider === "manual" || provider === "local") return null;
  if (provider === "simulated") return { provider };
  const model = id.trim() ? { id } : {};
  return provider === "openai-compatible"
    ? { provider, baseUrl, ...model }
    : { provider, baseUrl: baseUrl || undefined, ...model };
}

export function UpstreamForm({ workspaceId, proxy }: { workspaceId: string; proxy: ProxyState }) {
  const [edited, setEdited] = useState<Form>();
  const [base, setBase] = useState(proxy.upstream);
  if (!edited && base !== proxy.upstream) setBase(proxy.upstream);
  const change = useChangeProxy(workspaceId);
  const [fromEnvironment] = useServerInfo().data?.servers ?? [];
  const form = edited ?? formOf(proxy.upstream);
  const provider = upstreamOf(form)?.provider;

  function choose(preset: string): void {
    change.reset();
    setEdited({ preset, baseUrl: CHOICES.find(({ label }) => label === preset)?.baseUrl ?? "", id: "" });
  }

  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(
          { upstream: upstreamOf(form), base: { upstream: base } },
          { onSuccess: () => setEdited(undefined) },
        );
      }}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Provider">
          {(control) => (
            <Select {...control} value={form.preset} onChange={({ target }) => choose(target.value)}>
              <option value="">{fromEnvironment ? "From the server's environment" : "None"}</option>
              {CHOICES.map(({ label }) => (
                <option key={label}>{label}</option>
              ))}
            </Select>
          )}
        </Field>
        {provider && provider !== "simulated" && (
          <Field label="Model">
            {(control) => (
              <Input
                {...control}
                mono
                placeholder="The one the agent names"
                value={form.id}
                onChange={({ target }) => setEdited({ ...form, id: target.value })}
              />
            )}
          </Field>
        )}
        {provider === "openai-compatible" && (
          <Field label="Its base URL" className="sm:col-span-2">
            {(control) => (
              <Input
                {...control}
                mono
                required
                type="url"
                placeholder="http://localhost:8080/v1"
                value={form.baseUrl}
                onChange={({ target }) => setEdited({ ...form, baseUrl: target.value.trim() })}
              />
            )}
          </Field>
        )}
      </div>
      <ErrorNotice error={change.error} />
      {edited ? (
        <div className="flex gap-2">
          <Button type="submit" variant="primary" busy={change.isPending}>
            Save
          </Button>
          <Button
            variant="ghost"
            onClick={() => {
              change.reset();
              setEdited(undefined);
            }}
          >
            Discard
          </Button>
        </div>
      ) : (
        <p role="status" className="text-muted wrap-anywhere">
          <Destination proxy={proxy} />
        </p>
      )}
    </form>
  );
}

function Destination({ proxy: { upstream, target } }: { proxy: ProxyState }) {
  if (target) {
    return (
      <>
        Requests go to <code>{target.baseUrl}</code> with{" "}
        {target.hasKey ? "the key in the server's environment" : "the agent's own key, which is not stored"}.
        Nothing is translated, so it must speak the agent's API: Chat Completions, Responses or Messages.
      </>
    );
  }
  return upstream
    ? "The simulated model answers. It needs no key, and says nothing about a real model."
    : "The proxy refuses requests until it has a model. The simulated one needs no key.";
}
