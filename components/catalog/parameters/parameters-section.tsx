import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import type { JsonObject } from "@/lib/base/json/value.ts";
import type { SchemaReport } from "@/lib/contract/catalog.ts";
import { api } from "../../data/api.ts";
import { typingPause } from "../../data/typing-pause.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { IssueList } from "../../timeline/issue-list.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { Loading } from "../../ui/spinner.tsx";
import { jsonText, type Parsed } from "../json-text.ts";
import { OtherKeywords, PropertyList, RootSchema } from "./property-list.tsx";

const SchemaEditor = lazy(() => import("./schema-editor.tsx"));

type Props = { text: string; parsed: Parsed<JsonObject>; onChange(text: string): void };

const TYPING_PAUSE_MS = 200;
const CLEAN: SchemaReport = { errors: [], warnings: [] };

/** A tool's schema as a form or as JSON. Both edit the same text, so they cannot drift apart. */
export function ParametersSection({ text, parsed, onChange }: Props) {
  const isJson = useUrlState("parameters") === "json" || !parsed.ok;
  const schema = parsed.ok ? parsed.value : undefined;
  const check = useSchemaCheck(text, schema);
  const report = (schema && check.data) || CLEAN;

  function type(next: string): void {
    // Invalid JSON forces the JSON view. Pin it, or it would close as soon as the text is valid again.
    setUrlState({ parameters: "json" });
    onChange(next);
  }

  const choice = (
    <Segmented
      hideLabel
      label="Edit the parameters as"
      options={{ form: "Form", json: "JSON" }}
      value={isJson ? "json" : "form"}
      onChange={(view) => setUrlState({ parameters: view === "json" ? view : null })}
    />
  );
  return (
    <Section title="Parameters" aside={choice}>
      {isJson ? (
        <Suspense fallback={<Loading label="Loading the editor" />}>
          <SchemaEditor
            text={text}
            syntaxError={parsed.ok ? undefined : parsed.error}
            report={report}
            onChange={type}
          />
        </Suspense>
      ) : (
        <RootSchema value={schema ?? {}}>
          <PropertyList schema={schema ?? { type: "object" }} onChange={(next) => onChange(jsonText(next))} />
          <OtherKeywords schema={schema ?? {}} shown={["type", "properties", "required"]} />
        </RootSchema>
      )}
      {!parsed.ok && (
        <Notice tone="bad">
          {parsed.error}
          <span className="block text-xs">The form can show the schema once this is mended.</span>
        </Notice>
      )}
      <ErrorNotice error={check.error} />
      <IssueList kind="problems" issues={report.errors} />
      <IssueList kind="warnings" issues={report.warnings} />
    </Section>
  );
}

function useSchemaCheck(text: string, schema: JsonObject | undefined) {
  async function ask(schema: JsonObject, signal: AbortSignal) {
    await typingPause(TYPING_PAUSE_MS);
    return api("POST", "/api/schemas/check", { body: { schema }, signal });
  }
  return useQuery({
    queryKey: ["schema-check", text],
    queryFn: schema ? ({ signal }) => ask(schema, signal) : skipToken,
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 10_000,
  });
}
