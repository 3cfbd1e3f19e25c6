import clsx from "clsx";
import type { ReactNode } from "react";
import { CopyButton } from "../../ui/copy-button.tsx";

const MOST_LINES = 500;
const TOKEN =
  /(#.*)|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\b(?:and|as|class|def|elif|else|except|finally|for|from|if|import|in|is|lambda|not|or|pass|raise|return|try|while|with|True|False|None)\b/g;

type PythonBlockProps = {
  code: string;
  label: string;
  marks?: ReadonlyMap<number | undefined, "bad" | "warn">;
};

/** Python with numbered lines, some of them marked. */
export function PythonBlock({ code, label, marks }: PythonBlockProps) {
  const lines = code.trimEnd().split("\n");
  const numbered = lines.slice(0, MOST_LINES).map((text, index) => ({ text, number: index + 1 }));
  let isInDocstring = false;
  return (
    <div className="group/code relative min-w-0 rounded-lg border bg-sunken">
      <pre className="py-2 text-xs leading-[1.125rem] whitespace-pre-wrap wrap-anywhere">
        {numbered.map(({ text, number }) => {
          const mark = marks?.get(number);
          const quotes = text.split('"""').length - 1;
          const isProse = isInDocstring || quotes > 0;
          if (quotes % 2 === 1) isInDocstring = !isInDocstring;
          return (
            <span
              key={number}
              data-line={number}
              className={clsx(
                "relative block min-h-[1.125rem] pr-3 pl-10 before:absolute before:left-0 before:w-7 before:text-right before:text-muted before:content-[attr(data-line)]",
                mark === "bad" && "bg-bad-soft shadow-[inset_2px_0_var(--color-bad)]",
                mark === "warn" && "bg-warn-soft shadow-[inset_2px_0_var(--color-warn)]",
                isProse && "text-muted",
              )}
            >
              {isProse ? text : highlight(text)}
              {"\n"}
            </span>
          );
        })}
      </pre>
      {lines.length > MOST_LINES && (
        <p className="border-t px-3 py-1.5 text-xs text-muted">
          Copy the code to read past line {MOST_LINES}.
        </p>
      )}
      <CopyButton
        text={code}
        label={label}
        className="absolute top-1 right-1 bg-sunken opacity-0 group-hover/code:opacity-100 focus-visible:opacity-100"
      />
    </div>
  );
}

function highlight(line: string): ReactNode[] {
  let end = 0;
  const parts = [...line.matchAll(TOKEN)].flatMap(({ 0: token, 1: comment, 2: string, index }) => {
    const before = line.slice(end, index);
    end = index + token.length;
    return [
      before,
      <span key={index} className={comment ? "text-muted" : string ? "text-ok" : "text-accent"}>
        {token}
      </span>,
    ];
  });
  return [...parts, line.slice(end)];
}
