import { useRef, useState } from "react";
import { useFileDrop } from "../../ui/use-file-drop.ts";
import { type Chosen, chosenFiles, droppedFiles } from "./choose-files.ts";

/** Files and folders that are dropped on the page or picked. The caller renders `inputs`. */
export function useFileChoice() {
  const [chosen, setChosen] = useState<Chosen>();
  const [isListing, setListing] = useState(false);
  const pickers = { files: useRef<HTMLInputElement>(null), folder: useRef<HTMLInputElement>(null) };
  const isOver = useFileDrop(async (_, transfer) => {
    setListing(true);
    setChosen(await droppedFiles(transfer).finally(() => setListing(false)));
  });

  const inputs = Object.entries(pickers).map(([kind, picker]) => (
    <input
      key={kind}
      ref={picker}
      type="file"
      hidden
      multiple
      {...(kind === "folder" && { webkitdirectory: "" })}
      onChange={({ target }) => {
        setChosen(chosenFiles([...(target.files ?? [])]));
        target.value = "";
      }}
    />
  ));
  const pick = (kind: keyof typeof pickers): void => pickers[kind].current?.click();
  return { chosen, isOver, isListing, inputs, pick, forget: () => setChosen(undefined) };
}

export type PickFiles = ReturnType<typeof useFileChoice>["pick"];
