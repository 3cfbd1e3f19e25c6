import { Plus, Trash2, Upload } from "lucide-react";
import { type ComponentProps, type Ref, useState } from "react";
import { formatCount, plural } from "@/lib/base/text.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogActions } from "../../ui/dialog.tsx";
import { Select } from "../../ui/field.tsx";
import { SearchInput } from "../../ui/search-input.tsx";
import { MissesButton } from "./misses-button.tsx";
import type { CaseListFilter, CaseListState } from "./use-case-list.ts";

type AddButtonsProps = ComponentProps<typeof MissesButton> & { onAdd(): void; onImport(): void };

export function AddButtons({ small, onAdd, onImport, ...misses }: AddButtonsProps) {
  return (
    <>
      <MissesButton small={small} {...misses} />
      <Button small={small} icon={Upload} onClick={onImport}>
        Import
      </Button>
      <Button small={small} variant="primary" icon={Plus} onClick={onAdd}>
        New {TRAITS[misses.subject].item}
      </Button>
    </>
  );
}

type CasesToolbarProps = {
  /** What one of the cases is called. */
  noun: string;
  list: CaseListState;
  searchRef: Ref<HTMLInputElement>;
  onSearched(): void;
  onRemoveShown(): void;
};

export function CasesToolbar({ noun, list, searchRef, onSearched, onRemoveShown }: CasesToolbarProps) {
  const { filter, labels, search, matching, show } = list;
  const [isConfirming, setConfirming] = useState(false);
  const count = matching[filter].length;
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2">
      <SearchInput
        ref={searchRef}
        aria-label="Search cases"
        placeholder="Search"
        value={search}
        onChange={(event) => show(filter, event.target.value)}
        onKeyDown={({ key }) => key === "Enter" && onSearched()}
        className="flex-1 basis-28 md:max-w-64"
      />
      <Select
        aria-label="Show"
        value={filter}
        onChange={(event) => show(event.target.value as CaseListFilter, search)}
      >
        {Object.entries(labels).map(([each, label]) => (
          <option key={each} value={each}>
            {label} ({formatCount(matching[each as CaseListFilter].length)})
          </option>
        ))}
      </Select>
      <Button
        variant="ghost"
        className="ml-auto"
        icon={Trash2}
        disabled={count === 0}
        onClick={() => setConfirming(true)}
      >
        Delete {filter === "all" && !search ? "all" : formatCount(count)}
      </Button>
      {isConfirming && (
        <Dialog title={`Delete ${plural(count, noun)}`} onClose={() => setConfirming(false)}>
          <p>Their labels go with them. You can undo this until you leave the list.</p>
          <DialogActions>
            <Button onClick={() => setConfirming(false)}>Cancel</Button>
            <Button
              variant="danger"
              onClick={() => {
                setConfirming(false);
                onRemoveShown();
              }}
            >
              Delete
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </div>
  );
}
