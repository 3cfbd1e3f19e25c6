import { useQuery } from "@tanstack/react-query";
import { clip } from "@/lib/base/text.ts";
import { api } from "../data/api.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { ButtonLink } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Notice } from "../ui/notice.tsx";

const MOST_SHOWN = 3;

/** The latest runs that wait in other conversations, which an empty Playground would otherwise hide. */
export function WaitingRuns({ workspaceId }: { workspaceId: string }) {
  const { data } = useQuery({
    queryKey: ["runs", "waiting", workspaceId],
    queryFn: () => api("GET", "/api/runs", { query: { workspaceId, status: "waiting", batches: "hide" } }),
    staleTime: 0,
    gcTime: 0,
  });
  const runs = data?.runs.slice(0, MOST_SHOWN) ?? [];
  if (runs.length === 0) return null;
  return (
    <section aria-label="Waiting runs" className="flex flex-col gap-2">
      {runs.map(({ id, title, mode, model, conversationId, proxy }) => (
        <Notice
          key={id}
          tone="accent"
          action={
            <ButtonLink
              small
              href={
                proxy ? hrefIn(workspaceId, `/runs/${id}`) : hrefIn(workspaceId, "/", { c: conversationId })
              }
            >
              Open
            </ButtonLink>
          }
        >
          “<InlineCode text={clip(title, 80)} />”{" "}
          {mode === "code" || model.provider === "manual" ? "has not ended" : "needs an approval"}.
        </Notice>
      ))}
    </section>
  );
}
