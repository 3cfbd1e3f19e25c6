import { html } from "./markup.ts";

/** The app's colours, with the reader's own fonts. */
export const STYLE = html`<style>
:root { color-scheme: light dark;
  --canvas: light-dark(#fafafa, #0e0f12); --surface: light-dark(#fff, #15171b); --sunken: light-dark(#f4f4f6, #1c1e24);
  --line: light-dark(#e4e4e9, #292c34); --strong: light-dark(#c6c7d0, #434754); --ink: light-dark(#17181c, #ececf1);
  --muted: light-dark(#5b5e6b, #a0a4b2); --accent: light-dark(#4b47d6, #a3a2fb); --bad: light-dark(#bb2230, #ff8f97) }
.neutral { --tone: var(--muted); --soft: var(--sunken) }
.accent { --tone: var(--accent); --soft: light-dark(#eef, #23233f) }
.ok { --tone: light-dark(#136f43, #5fd39b); --soft: light-dark(#e6f6ed, #132a20) }
.warn { --tone: light-dark(#865300, #eebb5c); --soft: light-dark(#fdf3dc, #2f2512) }
.bad { --tone: var(--bad); --soft: light-dark(#fdeced, #34191d) }
* { box-sizing: border-box; margin: 0; padding: 0; min-width: 0; print-color-adjust: exact }
body { background: var(--canvas); color: var(--ink); font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { display: grid; gap: 14px; max-width: 58rem; margin: auto; padding: 32px 16px }
h1 { font-size: 20px; line-height: 1.35; letter-spacing: -.01em; white-space: pre-wrap }
h2 { font-size: 13px; font-weight: 600 }
h3, summary { color: var(--muted); font-size: 11px; font-weight: 600; letter-spacing: .05em; text-transform: uppercase }
h3, details[open] summary { margin-bottom: 5px }
summary { cursor: pointer; padding: 4px 0 }
code, pre { font: 12px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace }
h2 code { font-size: 13px; font-weight: 600 }
pre { padding: 8px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--sunken); white-space: pre-wrap }
small { color: var(--muted); font-size: 12px }
ul { padding-left: 18px }
h1 code { font-size: .9em; font-weight: inherit }
.prose, .prose blockquote { display: grid; gap: 8px }
.prose :is(h1, h2, h3, h4, h5, h6) { margin: 4px 0 0; color: inherit; font-size: 14px; font-weight: 600; letter-spacing: 0; text-transform: none }
.prose :is(h1, h2) { font-size: 16px }
.prose :is(ul, ol) { padding-left: 24px }
.prose :not(pre) > code { padding: 1px 4px; border-radius: 4px; background: var(--sunken) }
.prose a { color: var(--accent) }
.prose blockquote { padding-left: 12px; border-left: 2px solid var(--strong); color: var(--muted) }
.prose hr { border: 0; border-top: 1px solid var(--line) }
.prose table { justify-self: start; border-collapse: collapse }
.prose :is(th, td) { padding: 4px 10px; border: 1px solid var(--line); text-align: left }
.line { display: flex; flex-wrap: wrap; align-items: center; gap: 6px }
.line h2 { margin-right: auto }
.badge, .note { padding: 2px 6px; border-radius: 4px; background: var(--soft); color: var(--tone); font-size: 11px; font-weight: 500 }
.note { padding: 8px 12px; border-radius: 8px; font-size: inherit }
.gates { display: inline-flex; flex-wrap: wrap; gap: 1px }
.gates .bad { background: var(--bad); color: var(--surface) }
.timeline { list-style: none }
.row { position: relative; padding: 0 0 10px 26px }
.row::before { content: ""; position: absolute; top: 22px; bottom: -12px; left: 6px; border-left: 2px solid var(--line) }
.row.retried::before { border-color: var(--bad) }
.row:last-child::before { display: none }
.row::after { content: ""; position: absolute; top: 12px; left: 0; width: 10px; height: 10px; border: 2px solid var(--tone); border-radius: 50%; background: var(--soft) }
.body { display: grid; gap: 8px; padding: 9px 12px; border: 1px solid transparent; border-radius: 10px }
.card, :target .body { border-color: var(--line); background: var(--surface) }
:target .body { border-color: var(--accent) }
.body > a { color: var(--bad); font-size: 12px; font-weight: 500 }
.score { display: grid; grid-template-columns: 1fr 1fr 3rem; align-items: center; gap: 0 10px; min-height: 24px; color: var(--muted) }
.score > code:last-of-type { text-align: right }
.score > small { grid-column: 1 / -1; margin-bottom: 4px }
.score.sent { color: var(--ink) }
.track { position: relative; align-self: stretch; display: flex; align-items: center }
.bar { height: 8px; min-width: 1px; border-radius: 0 2px 2px 0; background: var(--strong) }
.sent .bar { background: var(--accent) }
.threshold { position: absolute; top: 0; bottom: 0; border-left: 1px solid var(--ink) }
</style>`;
