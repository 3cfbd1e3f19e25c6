import { splitAtCode } from "../../base/text.ts";
import { html, type Markup } from "./markup.ts";
import { STYLE } from "./style.ts";

/** A whole page, which has no script and loads nothing. */
export function documentOf(title: string, main: Markup, ownStyle?: Markup): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
${STYLE}${ownStyle}
</head>
<body>
<main>
${main}
</main>
</body>
</html>
`.source;
}

/** Text in which backticks mark code. */
export function withCode(text: string): Markup {
  return html`${splitAtCode(text).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
}
