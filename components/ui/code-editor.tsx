import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, linter, setDiagnostics } from "@codemirror/lint";
import { tags } from "@lezer/highlight";
import CodeMirror, { EditorView, type Extension } from "@uiw/react-codemirror";
import { useEffect, useMemo, useState } from "react";

type CodeEditorProps = {
  label: string;
  text: string;
  placeholder: string;
  /** The language, and what else this editor adds. It must keep its identity between renders. */
  language: Extension;
  diagnostics: readonly Diagnostic[];
  /** For a line or two, without line numbers. */
  isShort?: boolean;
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
  // Without it, the marks would be dropped whenever the editor is configured again.
  linter(null),
  EditorView.lineWrapping,
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: colour("muted") },
      { tag: tags.comment, color: colour("muted"), fontStyle: "italic" },
      { tag: tags.special(tags.string), color: colour("ok") },
      { tag: tags.keyword, fontWeight: "600" },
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
    ".cm-content": { caretColor: colour("ink") },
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
    ".cm-tooltip-autocomplete > ul": { fontFamily: "var(--font-mono) !important" },
    ".cm-tooltip-autocomplete > ul > li": { padding: "3px 8px !important" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": {
      backgroundColor: colour("accent-soft"),
      color: colour("ink"),
    },
    ".cm-completionDetail": { fontStyle: "normal", color: colour("muted") },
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

const SHORT_SETUP = { ...SETUP, lineNumbers: false };

/** CodeMirror in the app's colours. It is large, so load whatever imports it lazily. */
export function CodeEditor({
  label,
  text,
  placeholder,
  language,
  diagnostics,
  isShort,
  onChange,
}: CodeEditorProps) {
  const [view, setView] = useState<EditorView>();
  const extensions = useMemo(
    () => [
      language,
      EXTENSIONS,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.theme({
        ".cm-content": isShort ? { minHeight: "3rem", padding: "6px 4px" } : { minHeight: "8rem" },
      }),
    ],
    [language, label, isShort],
  );

  useEffect(() => {
    if (!view) return;
    // The editor takes outside changes a moment late while someone is typing.
    const inText = diagnostics.filter(({ to }) => to <= view.state.doc.length);
    view.dispatch(setDiagnostics(view.state, inText));
  }, [view, diagnostics]);

  return (
    <CodeMirror
      value={text}
      theme="none"
      maxHeight="32rem"
      placeholder={placeholder}
      indentWithTab={false}
      basicSetup={isShort ? SHORT_SETUP : SETUP}
      extensions={extensions}
      onCreateEditor={setView}
      onChange={onChange}
    />
  );
}
