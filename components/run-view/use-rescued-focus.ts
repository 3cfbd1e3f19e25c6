import { useEffect, useRef } from "react";

/**
 * Starting an example or answering an approval removes the button that was pressed. When `moment` changes
 * and the focus has fallen to the page, this element takes it, so that Tab goes on from here.
 */
export function useRescuedFocus<Target extends HTMLElement>(moment: unknown) {
  const target = useRef<Target>(null);
  useEffect(() => {
    if (moment && document.activeElement === document.body) target.current?.focus({ preventScroll: true });
  }, [moment]);
  return target;
}
