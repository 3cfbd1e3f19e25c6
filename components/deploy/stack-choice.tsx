import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { useServerInfo } from "../data/workspaces.ts";
import { Select } from "../ui/field.tsx";
import { Segmented } from "../ui/segmented.tsx";
import type { Site } from "./snippets/site.ts";
import { STACKS, type Stack, VARIANT_LABELS, type Variant, type Variants } from "./snippets/stacks.ts";

function useStackId(): keyof typeof STACKS {
  const named = useUrlState("stack");
  return (Object.keys(STACKS) as (keyof typeof STACKS)[]).find((id) => id === named) ?? "openai";
}

export function useStack(): Stack {
  return STACKS[useStackId()];
}

/** The one that the URL names, or else the first. */
function useVariant(variants: Variants<unknown>): Variant | undefined {
  const named = useUrlState("variant");
  const all = Object.keys(variants) as Variant[];
  return all.find((variant) => variant === named) ?? all[0];
}

export function useSite(workspaceId: string): Site {
  const needsToken = useServerInfo().data?.isShared ?? false;
  return { base: `${location.origin}/api/workspaces/${workspaceId}`, needsToken };
}

export function useSnippet<Snippet>(variants: Variants<Snippet>, site: Site): Snippet | undefined {
  const variant = useVariant(variants);
  return variant && variants[variant]?.(site);
}

export function StackChoice({ variants = {} }: { variants?: Variants<unknown> }) {
  const variant = useVariant(variants);
  const options = Object.entries(VARIANT_LABELS).filter(([key]) => key in variants);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <label htmlFor="stack" className="text-base font-medium max-sm:w-full">
        What is your agent built with?
      </label>
      <Select id="stack" value={useStackId()} onChange={({ target }) => setUrlState({ stack: target.value })}>
        {Object.entries(STACKS).map(([id, { label }]) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </Select>
      {variant && options.length > 1 && (
        <Segmented
          hideLabel
          label="Variant"
          options={Object.fromEntries(options)}
          value={variant}
          onChange={(next) => setUrlState({ variant: next })}
        />
      )}
    </div>
  );
}

export function TokenHint({ site }: { site: Site }) {
  if (!site.needsToken) return null;
  return (
    <p className="text-muted">
      This server is shared, so set <code>TOOLGATE_TOKEN</code> to its token where the agent runs.
    </p>
  );
}
