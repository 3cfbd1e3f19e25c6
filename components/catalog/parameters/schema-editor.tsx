import { json } from "@codemirror/lang-json";
import type { Diagnostic } from "@codemirror/lint";
import { useMemo } from "react";
import type { SchemaReport } from "@/lib/contract/catalog.ts";
import { CodeEditor } from "../../ui/code-editor.tsx";
import { locatePointer, locateSyntaxError } from "./locate.ts";

type SchemaEditorProps = {
  text: string;
  syntaxError: string | undefined;
  report: SchemaReport;
  onChange(text: string): void;
};

const JSON_LANGUAGE = json();

export default function SchemaEditor({ text, syntaxError, report, onChange }: SchemaEditorProps) {
  const diagnostics = useMemo((): Diagnostic[] => {
    const at = (severity: "error" | "warning", issues: SchemaReport["errors"]): Diagnostic[] =>
      issues.map(({ path, message }) => ({ ...locatePointer(text, path), severity, message }));
    return syntaxError
      ? [{ ...locateSyntaxError(text), severity: "error", message: syntaxError }]
      : [...at("error", report.errors), ...at("warning", report.warnings)];
  }, [text, syntaxError, report]);

  return (
    <CodeEditor
      label="JSON Schema"
      text={text}
      placeholder='{ "type": "object", "properties": {} }'
      language={JSON_LANGUAGE}
      diagnostics={diagnostics}
      onChange={onChange}
    />
  );
}
