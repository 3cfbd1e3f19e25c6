import { useId, useMemo } from "react";
import type { Tool } from "@/lib/validator/schema.ts";
import { Field, Input } from "../ui/field.tsx";
import { groupsOf } from "./list/rows.ts";

type GroupFieldProps = {
  tools: readonly Tool[];
  value: string;
  hint?: string;
  onChange(group: string): void;
};

const MOST_OFFERED = 200;

/** A group's name: one of the catalog's, or a new one. */
export function GroupField({ tools, value, hint, onChange }: GroupFieldProps) {
  const listId = useId();
  const groups = useMemo(() => [...groupsOf(tools).keys()].filter(Boolean).slice(0, MOST_OFFERED), [tools]);
  return (
    <Field label="Group" hint={hint}>
      {(control) => (
        <>
          <Input
            {...control}
            data-autofocus
            list={listId}
            autoComplete="off"
            placeholder="None"
            value={value}
            onChange={(event) => onChange(event.target.value)}
          />
          <datalist id={listId}>
            {groups.map((group) => (
              <option key={group} value={group} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}
