import { memo, useEffect, useMemo, useRef, useState } from "react";
import { InlineCode } from "../ui/inline-code.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { piecesOf } from "./text-pieces.ts";

// A model's text is drawn in pieces, so that one more word costs the same however many came before it.

export function Answer({ text }: { text: string }) {
  const pieces = useMemo(() => piecesOf(text), [text]);
  return pieces.map((piece, place) => (
    <AnswerPiece key={place} text={piece} isAtEdge={place === 0 || place === pieces.length - 1} />
  ));
}

/** Parsing Markdown is slow, so a piece in the middle stays plain text until it has been on the screen. */
const AnswerPiece = memo(function AnswerPiece({ text, isAtEdge }: { text: string; isAtEdge: boolean }) {
  const [isParsed, setParsed] = useState(isAtEdge);
  const plain = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!plain.current) return undefined;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setParsed(true);
    });
    observer.observe(plain.current);
    return () => observer.disconnect();
  }, []);
  if (isParsed || isAtEdge) return <Markdown text={text} />;
  return (
    <div ref={plain} className="prose whitespace-pre-wrap">
      {text}
    </div>
  );
});

export function Reasoning({ text }: { text: string }) {
  const [first = "", ...others] = useMemo(() => piecesOf(text), [text]);
  return (
    <>
      <ReasoningPiece text={first} />
      {others.map((piece, place) => (
        <span key={place} className="mt-[1lh] block">
          <ReasoningPiece text={piece} />
        </span>
      ))}
    </>
  );
}

const ReasoningPiece = memo(InlineCode);
