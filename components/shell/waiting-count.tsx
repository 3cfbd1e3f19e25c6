import { useProxy } from "../data/proxy.ts";
import { Badge } from "../ui/badge.tsx";

/** For the top bar: how many of the proxy's requests wait for an approval, if any do. */
export function WaitingCount({ workspaceId }: { workspaceId: string }) {
  const count = useProxy(workspaceId).data?.waiting.length;
  if (!count) return null;
  return (
    <span className="relative ml-1 flex">
      <Badge tone="accent">
        {count}
        <span className="sr-only"> waiting for approval</span>
      </Badge>
    </span>
  );
}
