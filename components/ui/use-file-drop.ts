import { useEffect, useEffectEvent, useState } from "react";

/**
 * Takes files that are dropped anywhere on the page, and tells whether some are being dragged over it.
 * While a dialog is open, only a caller that is `inDialog` takes them.
 */
export function useFileDrop(
  onFiles: (files: File[], transfer: DataTransfer) => void,
  { inDialog = false } = {},
): boolean {
  const [isOver, setOver] = useState(false);
  const deliver = useEffectEvent(onFiles);

  useEffect(() => {
    function claim(event: DragEvent): boolean {
      const isForMe = inDialog || document.querySelector("dialog[open]") === null;
      const isClaimed =
        isForMe && !event.defaultPrevented && event.dataTransfer?.types.includes("Files") === true;
      if (isClaimed) event.preventDefault();
      return isClaimed;
    }
    const stop = new AbortController();
    const options = { signal: stop.signal };
    addEventListener("dragover", (event) => setOver(claim(event)), options);
    addEventListener("dragleave", (event) => event.relatedTarget === null && setOver(false), options);
    addEventListener(
      "drop",
      (event) => {
        setOver(false);
        if (claim(event) && event.dataTransfer) deliver([...event.dataTransfer.files], event.dataTransfer);
      },
      options,
    );
    return () => stop.abort();
  }, [inDialog]);

  return isOver;
}
