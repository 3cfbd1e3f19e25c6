"use client";

import { TriangleAlert } from "lucide-react";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";

export default function ScreenError({ error }: { error: Error }) {
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This screen could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      {error.message} Your workspaces and runs are safe on the server.
    </EmptyState>
  );
}
