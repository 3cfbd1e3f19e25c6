import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useEffect, useState } from "react";
import { formatSize } from "@/lib/base/text.ts";
import type { LocalModelState } from "@/lib/contract/local-models.ts";
import type { LocalModel } from "@/lib/events/model.ts";
import { api } from "../data/api.ts";
import { LOCAL_MODELS_KEY, useLocalModels } from "../data/local-models.ts";
import { Button } from "../ui/button.tsx";
import { DialogActions } from "../ui/dialog.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Elapsed } from "../ui/elapsed.tsx";
import { Field, Input } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Spinner } from "../ui/spinner.tsx";
import { LocalModelRow } from "./local-model-row.tsx";
import { NumberSettings } from "./number-settings.tsx";

type Props = { initial: LocalModel; onUse(model: LocalModel): void; onClose(): void };

const ACTIONS = {
  fetch: (id: string) => api("POST", "/api/models/local/download", { body: { id } }),
  cancel: (id: string) => api("DELETE", "/api/models/local/download", { query: { id } }),
  remove: (id: string) => api("DELETE", "/api/models/local", { query: { id } }),
};

function actionFor({ status, bytes }: LocalModelState): string {
  if (status === "absent") return `Download ${formatSize(bytes)}`;
  return { ready: "Use this model", fetching: "Downloading", paused: "Resume", failed: "Try again" }[status];
}

/** Chooses a model for the server to run, and downloads it. It is used as soon as it has arrived. */
export function LocalModelForm({ initial, onUse, onClose }: Props) {
  const client = useQueryClient();
  const [settings, setSettings] = useState(initial);
  const [typed, setTyped] = useState("");
  const [asked, setAsked] = useState({ name: "", at: Date.now() });
  const [awaited, setAwaited] = useState<string>();
  const { data, error, isPending } = useLocalModels();
  const here = data?.models ?? [];

  // With nothing here yet, the default is on offer.
  const name = asked.name || (here.length === 0 ? data?.defaultModel : undefined);
  const found = useQuery({
    queryKey: ["local-model", name, asked.at],
    queryFn: () => api("POST", "/api/models/local/look-up", { body: { id: name } }),
    enabled: name !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    retry: false,
  });
  const action = useMutation({
    async mutationFn([kind, id]: [keyof typeof ACTIONS, string]) {
      await ACTIONS[kind](id);
      await client.invalidateQueries({ queryKey: LOCAL_MODELS_KEY });
      if (kind === "remove") setAsked({ name: "", at: Date.now() });
    },
  });

  const models = found.data && !here.some(({ id }) => id === found.data.id) ? [...here, found.data] : here;
  const selected = models.find(({ id }) => id === (settings.id || found.data?.id)) ?? models[0];
  const isDownloading = selected?.status === "fetching";
  const hasArrived = selected?.status === "ready" && selected.id === awaited;
  useEffect(() => {
    if (hasArrived) onUse({ ...settings, id: selected.id });
  });

  function lookUp(): void {
    setAsked({ name: typed.trim() || (data?.defaultModel ?? ""), at: Date.now() });
    setSettings({ ...settings, id: "" });
  }

  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!selected) return;
        setAwaited(selected.id);
        if (selected.status !== "ready") action.mutate(["fetch", selected.id]);
      }}
    >
      <p className="text-muted">
        A small real model, whose mistakes are its own. It is downloaded once, and runs where Toolgate does.
        On a slow processor, a first reply can take a minute.
      </p>
      <fieldset aria-label="Models" className="flex min-w-0 flex-col gap-1.5">
        {models.map((model) => (
          <LocalModelRow
            key={model.id}
            model={model}
            isSelected={model === selected}
            onSelect={() => setSettings({ ...settings, id: model.id })}
            onCancel={() => action.mutate(["cancel", model.id])}
            onRemove={
              model.id.includes("/") && here.includes(model)
                ? () => action.mutate(["remove", model.id])
                : undefined
            }
          />
        ))}
        {(isPending || found.isFetching) && (
          <p className="flex items-center gap-2 py-2 text-muted">
            <Spinner />
            {isPending ? "Checking the models that are here…" : "Asking the hub…"}
            <Elapsed since={asked.at} />
          </p>
        )}
        <ErrorNotice error={error ?? action.error} />
        <ErrorNotice
          error={found.error}
          action={
            <Button small onClick={() => setAsked({ ...asked, at: Date.now() })}>
              Ask again
            </Button>
          }
        />
      </fieldset>
      <Field
        label="Another model"
        hint="A GGUF repository on Hugging Face, or one of its files. For a file on the server's disk, set TOOLGATE_MODEL_FILE."
      >
        {(control) => (
          <div className="flex gap-2">
            <Input
              {...control}
              mono
              className="flex-1"
              placeholder="owner/model-GGUF"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
              onKeyDown={(event) => {
                if (event.key !== "Enter") return;
                event.preventDefault();
                lookUp();
              }}
            />
            <Button onClick={lookUp}>Look up</Button>
          </div>
        )}
      </Field>
      <Disclosure summary="More settings">
        <NumberSettings
          names={["temperature", "maxOutputTokens"]}
          values={settings}
          onChange={(changes) => setSettings({ ...settings, ...changes })}
        />
      </Disclosure>
      <DialogActions>
        <Button onClick={onClose}>{isDownloading ? "Continue in the background" : "Cancel"}</Button>
        <Button
          type="submit"
          variant="primary"
          icon={selected && selected.status !== "ready" ? Download : undefined}
          busy={isDownloading || action.isPending}
          disabled={!selected || found.isFetching}
        >
          {selected ? actionFor(selected) : "Use this model"}
        </Button>
      </DialogActions>
    </form>
  );
}
