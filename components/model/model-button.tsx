import { ChevronDown } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import type { Model } from "@/lib/events/model.ts";
import { useModelChoice } from "../data/model-choice.ts";
import { describeModel } from "../timeline/labels.tsx";
import { Button } from "../ui/button.tsx";

const ModelDialog = lazy(() => import("./model-dialog.tsx"));

/** Chooses the model that new runs use. */
export function ModelButton() {
  const [model, choose] = useModelChoice();
  return <ModelPicker name="Model" model={model} onChoose={choose} />;
}

type PickerProps = { name: string; model: Model; onChoose(model: Model): void };

export function ModelPicker({ name, model, onChoose }: PickerProps) {
  const [isOpen, setOpen] = useState(false);
  const { label, icon } = describeModel(model);
  return (
    <>
      <Button
        small
        variant="ghost"
        icon={icon}
        aria-label={`${name}: ${label}`}
        onClick={() => setOpen(true)}
        className="max-w-56 min-w-0 shrink!"
      >
        <span className="truncate">{label}</span>
        <ChevronDown aria-hidden />
      </Button>
      <Suspense>
        {isOpen && <ModelDialog current={model} onChoose={onChoose} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
