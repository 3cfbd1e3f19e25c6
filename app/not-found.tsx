import { Signpost } from "lucide-react";
import { ButtonLink } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";

export default function NotFound() {
  return (
    <main className="flex h-dvh">
      <EmptyState
        icon={Signpost}
        title="There is no such page"
        action={<ButtonLink href="/">Open the Playground</ButtonLink>}
      >
        Check the address, or start again from the home page.
      </EmptyState>
    </main>
  );
}
