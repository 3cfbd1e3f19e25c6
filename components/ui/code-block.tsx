import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { stringifyExact } from "@/lib/base/json/exact.ts";
import { formatCount } from "@/lib/base/text.ts";
import { CopyButton } from "./copy-button.tsx";

const SHOWN_CHARACTERS = 2_400;
const MOST_HIGHLIGHTED = 100_000;

type CodeBlockProps = {
  text: string /** What it is, for the copy button. */;
  label: string;
  json?: boolean;
  /** How many characters show until it is unfolded. */
  foldAt?: number;
  /** Long lines scroll, so that a program keeps its shape. */
  nowrap?: boolean;
  className?: string;
};

/** Text exactly as it is. Long text is folded, and copying always takes all of it. */
export function CodeBlock({
  text,
  label,
  json,
  foldAt = SHOWN_CHARACTERS,
  nowrap,
  className,
}: CodeBlockProps) {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? text : text.slice(0, foldAt);
  return (
    <div className={clsx("group/code relative min-w-0 rounded-lg border bg-sunken", className)}>
      <pre
        tabIndex={nowrap ? 0 : undefined}
        className={clsx(
          "px-3 py-2 text-xs leading-[1.125rem]",
          nowrap
            ? "overflow-x-auto rounded-lg"
            : "before:float-right before:h-4 before:w-5 before:content-[''] whitespace-pre-wrap wrap-anywhere",
        )}
      >
        {text === "" ? <span className="text-muted italic">empty</span> : json ? highlightJson(shown) : shown}
      </pre>
      {shown.length < text.length && (
        <button
          type="button"
          onClick={() => setWhole(true)}
          className="w-full border-t py-1.5 text-xs font-medium text-accent"
        >
          Show all {formatCount(text.length)} characters
        </button>
      )}
      <CopyButton
        text={text}
        label={label}
        className="absolute top-1 right-1 bg-sunken opacity-0 group-hover/code:opacity-100 focus-visible:opacity-100 pointer-coarse:opacity-100"
      />
    </div>
  );
}

/** A JSON value, indented; a string as the text that it holds. */
export function ValueBlock({ value, ...rest }: { value: unknown } & Omit<CodeBlockProps, "text" | "json">) {
  const isText = typeof value === "string";
  return <CodeBlock text={isText ? value : stringifyExact(value ?? null, 2)} json={!isText} {...rest} />;
}

const JSON_TOKEN = /("(?:[^"\\]|\\.)*")(\s*:)?|\b(?:true|false|null)\b|-?\d[\d.eE+-]*/g;

/** Colours tokens without parsing, so that broken JSON is shown as it came. */
function highlightJson(text: string): ReactNode {
  if (text.length > MOST_HIGHLIGHTED) return text;
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(JSON_TOKEN)) {
    const colour = colon ? "text-muted" : string ? "text-ink" : "text-accent";
    parts.push(
      text.slice(end, index),
      <span key={index} className={colour}>
        {token}
      </span>,
    );
    end = index + token.length;
  }
  return [...parts, text.slice(end)];
}
