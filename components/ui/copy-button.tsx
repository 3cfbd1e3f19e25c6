import { Check, Copy, X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "./button.tsx";

const ICONS = { idle: Copy, copied: Check, refused: X };

export function CopyButton({ text, label, className }: { text: string; label: string; className?: string }) {
  const [state, setState] = useState<keyof typeof ICONS>("idle");
  const labels = { idle: `Copy ${label}`, copied: "Copied", refused: "The browser did not allow copying" };

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState("copied");
    } catch {
      setState("refused");
    }
    setTimeout(() => setState("idle"), 1500);
  }

  return <IconButton icon={ICONS[state]} label={labels[state]} onClick={copy} className={className} />;
}
