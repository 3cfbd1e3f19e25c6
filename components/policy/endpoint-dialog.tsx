import { type FormEvent, useState } from "react";
import type { EmbedderState } from "@/lib/contract/embeddings.ts";
import { useEmbedderAction } from "../data/embeddings.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

type Props = Pick<EmbedderState, "endpoint"> & { workspaceId: string; onSaved?(): void; onClose(): void };

/** Chooses an OpenAI-compatible embeddings endpoint for a workspace. */
export function EndpointDialog({ workspaceId, endpoint, onSaved, onClose }: Props) {
  const action = useEmbedderAction(workspaceId);
  const [typed, setTyped] = useState({
    baseUrl: endpoint?.baseUrl ?? "",
    model: endpoint?.model ?? "",
    apiKey: "",
  });
  const bound = (field: keyof typeof typed) => ({
    mono: true,
    value: typed[field],
    onChange: ({ target }: { target: HTMLInputElement }) => setTyped({ ...typed, [field]: target.value }),
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    const onSuccess = (): void => {
      onSaved?.();
      onClose();
    };
    action.mutate({ endpoint: { ...typed, baseUrl: typed.baseUrl.trim() } }, { onSuccess });
  }

  return (
    <Dialog title="Embeddings endpoint" onClose={onClose}>
      <form onSubmit={submit} className="flex flex-col gap-4">
        <p className="text-muted">
          Any server with OpenAI's embeddings API. It gets this workspace's examples and its users' messages.
        </p>
        <Field label="Address">
          {(control) => (
            <Input
              {...control}
              {...bound("baseUrl")}
              data-autofocus
              required
              type="url"
              placeholder="http://localhost:11434/v1"
            />
          )}
        </Field>
        <Field
          label="Model"
          hint="The default threshold suits all-MiniLM-L6-v2. For another model, set it in Tune."
        >
          {(control) => <Input {...control} {...bound("model")} required placeholder="all-minilm" />}
        </Field>
        <Field
          label="API key"
          hint="It goes only to this address, and stays in the server's memory until a restart. Leave it empty to use the key that the server has for the address."
        >
          {(control) => <Input {...control} {...bound("apiKey")} type="password" />}
        </Field>
        <ErrorNotice error={action.error} />
        <DialogActions>
          {endpoint?.from === "workspace" && (
            <Button
              className="mr-auto"
              onClick={() => action.mutate({ endpoint: null }, { onSuccess: onClose })}
            >
              Remove
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={action.isPending}>
            Test and use
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
