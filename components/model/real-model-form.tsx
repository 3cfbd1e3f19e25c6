import { useMutation } from "@tanstack/react-query";
import { useId, useRef, useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { ServerInfo } from "@/lib/contract/replies.ts";
import type { RealModel } from "@/lib/events/model.ts";
import { api } from "../data/api.ts";
import { rememberKey, typedKeyFor } from "../data/model-choice.ts";
import { Button } from "../ui/button.tsx";
import { DialogActions } from "../ui/dialog.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Elapsed } from "../ui/elapsed.tsx";
import { Field, Input } from "../ui/field.tsx";
import { formatDuration } from "../ui/format.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { NumberSettings } from "./number-settings.tsx";

type Props = {
  initial: RealModel;
  servers: ServerInfo["servers"];
  onUse(model: RealModel): void;
  onCancel(): void;
};

export function RealModelForm({ initial, servers, onUse, onCancel }: Props) {
  const [model, setModel] = useState(initial);
  const [apiKey, setKey] = useState(() => typedKeyFor(initial) ?? "");
  const form = useRef<HTMLFormElement>(null);
  const listId = useId();
  const { provider, baseUrl } = model;
  const isCompatible = provider === "openai-compatible";
  const hasServerKey = servers.some(
    (server) => server.hasKey && server.provider === provider && (!baseUrl || baseUrl === server.baseUrl),
  );

  const test = useMutation({
    mutationFn: () => api("POST", "/api/models/test", { body: { ...model, apiKey } }),
  });
  const list = useMutation({
    mutationFn: () => api("POST", "/api/models/list", { body: { ...model, apiKey } }),
    onSuccess: ({ suggested = "" }) => setModel((current) => ({ ...current, id: current.id || suggested })),
  });

  function change(changes: Partial<RealModel>): void {
    setModel({ ...model, ...changes } as RealModel);
    test.reset();
    if ("baseUrl" in changes) list.reset();
  }

  const address = (
    <Field label="Base URL">
      {(control) => (
        <Input
          {...control}
          mono
          type="url"
          required={isCompatible}
          placeholder={isCompatible ? "http://localhost:8080/v1" : "The provider's own"}
          value={baseUrl ?? ""}
          onChange={(event) => change({ baseUrl: event.target.value.trim() || undefined })}
        />
      )}
    </Field>
  );

  return (
    <form
      ref={form}
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        rememberKey(model, apiKey.trim());
        onUse(model);
      }}
    >
      {isCompatible && address}
      <Field
        label="API key"
        hint={
          hasServerKey
            ? "The server has a key for this address. Leave this empty to use it."
            : `${isCompatible ? "A local server needs none. " : ""}A key stays in this tab, and is never stored on the server.`
        }
      >
        {(control) => (
          <Input
            {...control}
            mono
            type="password"
            value={apiKey}
            onChange={(event) => setKey(event.target.value)}
          />
        )}
      </Field>
      <Field
        label="Model"
        error={list.error?.message}
        hint={list.data && `The server offers ${plural(list.data.models.length, "model")}.`}
      >
        {(control) => (
          <div className="flex gap-2">
            <Input
              {...control}
              mono
              required
              className="flex-1"
              value={model.id}
              onChange={(event) => change({ id: event.target.value })}
            />
            <Button busy={list.isPending} disabled={isCompatible && !baseUrl} onClick={() => list.mutate()}>
              List models
            </Button>
          </div>
        )}
      </Field>
      {list.data && list.data.models.length > 1 && (
        <fieldset
          aria-label="Models on the server"
          className="-mt-2 max-h-36 min-w-0 overflow-y-auto rounded-md border p-1"
        >
          {list.data.models.map((id) => (
            <label
              key={id}
              className="flex cursor-pointer items-center gap-2 rounded px-2 py-1 font-mono text-xs hover:bg-sunken"
            >
              <input type="radio" name={listId} checked={id === model.id} onChange={() => change({ id })} />
              <span className="truncate">{id}</span>
            </label>
          ))}
        </fieldset>
      )}
      <Disclosure summary="More settings">
        {!isCompatible && address}
        <Segmented
          label="Tool calling"
          options={{ native: "Native", text: "Described in the prompt" }}
          value={model.protocol ?? "native"}
          onChange={(protocol) => change({ protocol })}
        />
        <NumberSettings
          names={["temperature", "maxOutputTokens", "timeoutMs"]}
          values={model}
          onChange={change}
        />
      </Disclosure>
      <ErrorNotice error={test.error} />
      {test.data && (
        <Notice tone={test.data.calledTool ? "ok" : "warn"}>
          Connected in {formatDuration(test.data.latencyMs)}
          {test.data.calledTool
            ? ", and the model called a tool."
            : `, but the model did not call the tool it was offered. ${model.protocol === "text" ? "It may be too small for tools." : "Under More settings, try describing tools in the prompt."}`}
        </Notice>
      )}
      <DialogActions>
        <Button
          className="mr-auto"
          busy={test.isPending}
          onClick={() => form.current?.reportValidity() && test.mutate()}
        >
          Test connection
          {test.isPending && <Elapsed since={test.submittedAt} />}
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary">
          Use this model
        </Button>
      </DialogActions>
    </form>
  );
}
