import { useEffect, useEffectEvent } from "react";

type Actions = Record<string, (() => unknown) | undefined>;

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, dialog, [role=menu]";

/**
 * Runs the action named for a key, unless the user is typing or in a dialog. A digit goes by its place on the
 * keyboard, as `1` or `Shift+1`, and Ctrl or ⌘ with a letter is `Mod+z`. Only the `repeating` keys go on while held.
 */
export function useKeys(actions: Actions, repeating: readonly string[] = []): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.defaultPrevented || event.altKey || target.closest(TYPING)) return;
    if (event.key === "Enter" && target.closest("a, summary, button")) return;
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    const name = event.ctrlKey || event.metaKey ? `Mod+${event.key}` : event.key;
    const byPlace =
      digit && name === event.key ? actions[event.shiftKey ? `Shift+${digit}` : digit] : undefined;
    const action = byPlace ?? actions[name];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || repeating.includes(name)) action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
