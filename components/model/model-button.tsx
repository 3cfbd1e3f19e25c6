import { ChevronDown } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useModelChoice } from "../data/model-choice.ts";
import { describeModel } from "../timeline/labels.tsx";
import { Button } from "../ui/button.tsx";

const ModelDialog = lazy(() => import("./model-dialog.tsx"));

export function ModelButton() {
  const [model] = useModelChoice();
  const [isOpen, setOpen] = useState(false);
  const { label, icon } = describeModel(model);
  return (
    <>
      <Button
        small
        variant="ghost"
        icon={icon}
        aria-label={`Model: ${label}`}
        onClick={() => setOpen(true)}
        className="max-w-56 min-w-0 shrink!"
      >
        <span className="truncate">{label}</span>
        <ChevronDown aria-hidden />
      </Button>
      <Suspense>{isOpen && <ModelDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
