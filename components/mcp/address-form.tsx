import { type FormEvent, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { Button } from "../ui/button.tsx";
import { Field, Input } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { nameForAddress, withScheme } from "./address.ts";
import { TokenField } from "./token-field.tsx";
import { type OnListed, useMcpAction } from "./use-mcp.ts";

const EMPTY = { address: "", name: "", token: "" };

export function AddressForm({ workspace, onListed }: { workspace: StoredWorkspace; onListed: OnListed }) {
  const connect = useMcpAction(workspace.id, onListed);
  const [form, setForm] = useState(EMPTY);
  const url = withScheme(form.address);
  const suggested = nameForAddress(
    url,
    workspace.mcpServers.map(({ name }) => name),
  );

  function submit(event: FormEvent): void {
    event.preventDefault();
    const name = form.name.trim() || suggested;
    connect.mutate({ type: "connect", name, url, token: form.token }, { onSuccess: () => setForm(EMPTY) });
  }

  return (
    <form aria-label="Connect by address" className="flex flex-col gap-2" onSubmit={submit}>
      <div className="grid grid-cols-2 items-end gap-2 sm:grid-cols-[1fr_8rem_8rem_auto]">
        <Field label="Address" className="max-sm:col-span-2">
          {(control) => (
            <Input
              {...control}
              mono
              required
              inputMode="url"
              placeholder="http://localhost:3001/mcp"
              value={form.address}
              onChange={(event) => setForm({ ...form, address: event.target.value })}
            />
          )}
        </Field>
        <Field label="Name">
          {(control) => (
            <Input
              {...control}
              mono
              maxLength={100}
              placeholder={suggested}
              value={form.name}
              onChange={(event) => setForm({ ...form, name: event.target.value })}
            />
          )}
        </Field>
        <TokenField value={form.token} onChange={(token) => setForm({ ...form, token })} />
        <Button type="submit" variant="primary" busy={connect.isPending} className="max-sm:col-span-2">
          Connect
        </Button>
      </div>
      <p className="text-xs text-muted">
        Streamable HTTP. A token is kept in memory only, so it is asked for again after a restart.
      </p>
      <ErrorNotice error={connect.error} />
    </form>
  );
}
