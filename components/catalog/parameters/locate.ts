import { jsonLanguage } from "@codemirror/lang-json";
import { pointerKeys } from "@/lib/base/json/value.ts";

type Span = { from: number; to: number };

type Node = ReturnType<typeof jsonLanguage.parser.parse>["topNode"];

const PUNCTUATION = new Set(["[", "]", "{", "}", ",", ":"]);

/** Where JSON text first goes wrong. */
export function locateSyntaxError(text: string): Span {
  const cursor = jsonLanguage.parser.parse(text).cursor();
  while (cursor.next()) {
    if (cursor.type.isError) return { from: cursor.from, to: cursor.to };
  }
  return { from: 0, to: text.length };
}

/** Where in valid JSON text a JSON Pointer leads, or as near as it gets. Of a long value, only its start. */
export function locatePointer(text: string, pointer: string): Span {
  let node = jsonLanguage.parser.parse(text).topNode.firstChild;
  for (const key of pointerKeys(pointer)) {
    const child = node && childAt(node, key, text);
    if (!child) break;
    node = child;
  }
  const { from, to } = node ?? { from: 0, to: 0 };
  const lineEnd = text.indexOf("\n", from);
  return { from, to: lineEnd < 0 ? to : Math.min(to, lineEnd) };
}

function childAt(node: Node, key: string, text: string): Node | null | undefined {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!PUNCTUATION.has(child.name)) children.push(child);
  }
  if (node.name === "Array") return children[Number(key)];
  // Of a repeated key, JSON.parse keeps the last.
  return children.findLast(
    ({ firstChild: name }) => name && JSON.parse(text.slice(name.from, name.to)) === key,
  )?.lastChild;
}
