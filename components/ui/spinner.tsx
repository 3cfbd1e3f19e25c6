import { LoaderCircle } from "lucide-react";

export function Spinner() {
  return <LoaderCircle aria-hidden className="motion-safe:animate-spin" />;
}

export function Loading({ label }: { label: string }) {
  return (
    <div role="status" className="flex flex-1 items-center justify-center gap-2 p-8 text-muted">
      <Spinner />
      {label}…
    </div>
  );
}
