import { wordsOf } from "../base/text.ts";

/** Text that a browser saves as a file. The name must need no escaping. */
export function download(body: BodyInit, type: string, filename: string): Response {
  return new Response(body, {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-disposition": `attachment; filename="${filename}"`,
      "cache-control": "no-store",
    },
  });
}

/** The first plain words of a title, as a file's name. */
export function fileNameFor(title: string): string {
  const words = wordsOf(title).filter((word) => /^\w{1,24}$/.test(word));
  return words.slice(0, 6).join("-") || "toolgate";
}
