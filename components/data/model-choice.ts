import type { KeyedModel } from "@/lib/contract/requests.ts";
import type { Model, ModelServer } from "@/lib/events/model.ts";
import { readStored, storedKeys, useStoredState, writeStored } from "./use-stored-state.ts";

const SIMULATED: Model = { provider: "simulated" };

/** The model that new runs use. The choice belongs to this browser, not to a workspace. */
export function useModelChoice(): [Model, (model: Model) => void] {
  const [model = SIMULATED, setModel] = useStoredState<Model>("local", "model");
  return [model, setModel];
}

// A typed key stays in this tab, filed under the address that it was typed for, and goes nowhere else.
const storageKeyOf = ({ provider, baseUrl }: ModelServer): string => `key:${provider}:${baseUrl ?? ""}`;

export function typedKeyFor(model: Model | ModelServer): string | undefined {
  return model.provider === "simulated" || model.provider === "manual" || model.provider === "local"
    ? undefined
    : readStored("session", storageKeyOf(model));
}

export function rememberKey(server: ModelServer, key: string): void {
  writeStored("session", storageKeyOf(server), key || undefined);
}

export function forgetTypedKeys(): void {
  for (const key of storedKeys("session", "key:")) writeStored("session", key, undefined);
}

export function withTypedKey(model: Model): KeyedModel {
  return { ...model, apiKey: typedKeyFor(model) };
}
