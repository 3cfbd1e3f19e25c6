import { lazy, Suspense } from "react";

/** A screen that expects Markdown can call this early, so that the first answer is not shown raw. */
export const loadMarkdown = () => import("./markdown-rendered.tsx");

const Rendered = lazy(loadMarkdown);

/** A model's Markdown. It shows as plain text until the renderer has loaded. */
export function Markdown({ text }: { text: string }) {
  return (
    <div className="prose">
      <Suspense fallback={<p className="whitespace-pre-wrap">{text}</p>}>
        <Rendered text={text} />
      </Suspense>
    </div>
  );
}
