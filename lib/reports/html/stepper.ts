import { html, type Markup } from "./markup.ts";

// Stepping needs no script. Each step has a radio button, so the arrow keys move between them, and the style hides
// whatever comes after the one that is checked.

/** The choice that a page opens with. It stands before the first step. */
export const WHOLE = html`<div class="whole"><input type="radio" name="step" id="step-0" aria-label="Show all" checked>
<p class="controls"><label for="step-1" class="primary">Step through</label></p></div>`;

/** What goes into an element of the class `step`. Steps count from 1. `source` stays in view beside the buttons. */
export function stepperOf(step: number, last: number, source: Markup | undefined): Markup {
  const button = (to: number, text: string, look = ""): Markup =>
    to >= 1 && to <= last
      ? html`<label for="step-${to}" class="${look}" aria-hidden="true">${text}</label>`
      : html`<span class="${look} off" aria-hidden="true">${text}</span>`;
  return html`<input type="radio" name="step" id="step-${step}" aria-label="Step ${step}">
<p class="controls">${button(step - 1, "Previous")}${button(step + 1, "Next", "primary")}<small>${step} of ${last}</small>${source}<label for="step-0" aria-hidden="true">Show all</label></p>`;
}

export const STEPPER_STYLE = html`<style>
main { width: 100%; padding-bottom: 84px; gap: 0 }
.turn, .turn > header { display: grid; gap: 14px }
.turn + .turn > header { margin-top: 28px; padding-top: 24px; border-top: 1px solid var(--strong) }
[name=step] { position: fixed; bottom: 0; opacity: 0; visibility: visible; pointer-events: none }
.controls { display: none; position: fixed; z-index: 1; inset: auto 0 0; align-items: center; gap: 8px; padding: 10px max(16px, 50% - 28rem); border-top: 1px solid var(--line); background: var(--surface); user-select: none }
:checked + .controls { display: flex }
:focus-visible + .controls .primary { outline: 2px solid var(--accent); outline-offset: 2px }
.controls :is(label, .off) { flex: none; padding: 5px 10px; border: 1px solid var(--line); border-radius: 6px; font-weight: 500; cursor: pointer }
.controls .primary { border-color: transparent; background: var(--accent); color: var(--surface) }
.controls .off { opacity: .4; cursor: default }
.controls small { flex: none; margin-right: auto }
.step:has(> :checked) ~ *, .turn:has(:checked) ~ .turn { visibility: hidden; height: 0; padding: 0; overflow: hidden }
html:has(.step :checked) .conditions, .row:has(> :checked)::before { display: none }
.row:has(> :checked) .body { border-color: var(--accent); background: var(--surface) }
/* A reversed column stays scrolled to its end, where the latest step is. */
html:has(.step :checked) { overflow: hidden }
html:has(.step :checked) body { display: flex; flex-direction: column-reverse; height: 100dvh; overflow: auto; overflow-anchor: none }
html:has(.step :checked) main { margin-top: 0 }
@media (width < 36rem) { .controls { flex-wrap: wrap } .controls .badge { order: -1; width: 100%; text-align: center } main { padding-bottom: 104px } }
@media print { :checked + .controls { display: none } }
</style>`;
