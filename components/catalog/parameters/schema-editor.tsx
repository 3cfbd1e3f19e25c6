import { json } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, linter, setDiagnostics } from "@codemirror/lint";
import { tags } from "@lezer/highlight";
import CodeMirror, { EditorView } from "@uiw/react-codemirror";
import { useEffect, useState } from "react";
import type { SchemaReport } from "@/lib/contract/catalog.ts";
import { locatePointer, locateSyntaxError } from "./locate.ts";

type SchemaEditorProps = {
  text: string;
  syntaxError: string | undefined;
  report: SchemaReport;
  onChange(text: string): void;
};

const colour = (token: string): string => `var(--color-${token})`;

const marked = (tone: string) => ({
  backgroundImage: "none",
  backgroundColor: colour(`${tone}-soft`),
  textDecoration: `underline wavy ${colour(tone)}`,
  textUnderlineOffset: "3px",
});

const EXTENSIONS = [
  json(),
  // Without it, the marks would be dropped whenever the editor is configured again.
  linter(null),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "JSON Schema", tabindex: "0" }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: colour("muted") },
      { tag: [tags.number, tags.bool, tags.null], color: colour("accent") },
    ]),
  ),
  EditorView.theme({
    "&": {
      border: `1px solid ${colour("line")}`,
      borderRadius: "8px",
      backgroundColor: colour("surface"),
      fontSize: "12px",
    },
    "&.cm-focused": { outline: `2px solid ${colour("accent")}`, outlineOffset: "-1px" },
    ".cm-scroller": { borderRadius: "7px", fontFamily: "var(--font-mono)", lineHeight: "20px" },
    ".cm-content": { minHeight: "8rem", caretColor: colour("ink") },
    ".cm-gutters": { border: "none", backgroundColor: colour("sunken"), color: colour("muted") },
    ".cm-placeholder": { color: colour("muted") },
    "&.cm-focused .cm-matchingBracket": { backgroundColor: colour("accent-soft") },
    ".cm-lintRange-error": marked("bad"),
    ".cm-lintRange-warning": marked("warn"),
    ".cm-lintPoint-error:after": { borderBottomColor: colour("bad") },
    ".cm-tooltip": {
      maxWidth: "24rem",
      border: `1px solid ${colour("line-strong")}`,
      backgroundColor: colour("surface"),
    },
    ".cm-diagnostic-error": { borderLeftColor: colour("bad") },
    ".cm-diagnostic-warning": { borderLeftColor: colour("warn") },
  }),
];

/** The features that are off would need theme colours. The browser's selection and search do as well. */
const SETUP = {
  autocompletion: false,
  drawSelection: false,
  foldGutter: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
  highlightSelectionMatches: false,
  lintKeymap: false,
  searchKeymap: false,
  syntaxHighlighting: false,
};

export default function SchemaEditor({ text, syntaxError, report, onChange }: SchemaEditorProps) {
  const [view, setView] = useState<EditorView>();

  useEffect(() => {
    if (!view) return;
    const at = (severity: "error" | "warning", issues: SchemaReport["errors"]): Diagnostic[] =>
      issues.map(({ path, message }) => ({ ...locatePointer(text, path), severity, message }));
    const found: Diagnostic[] = syntaxError
      ? [{ ...locateSyntaxError(text), severity: "error", message: syntaxError }]
      : [...at("error", report.errors), ...at("warning", report.warnings)];
    // The editor takes outside changes a moment late while someone is typing.
    view.dispatch(
      setDiagnostics(
        view.state,
        found.filter(({ to }) => to <= view.state.doc.length),
      ),
    );
  }, [view, text, syntaxError, report]);

  return (
    <CodeMirror
      value={text}
      theme="none"
      maxHeight="32rem"
      placeholder='{ "type": "object", "properties": {} }'
      indentWithTab={false}
      basicSetup={SETUP}
      extensions={EXTENSIONS}
      onCreateEditor={setView}
      onChange={onChange}
    />
  );
}
