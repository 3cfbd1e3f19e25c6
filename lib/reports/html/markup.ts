import MarkdownIt from "markdown-it";

/** Text that is HTML already. Only this file makes it, so nothing else reaches a page unescaped. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };

type Content = Markup | string | number | false | undefined | readonly Content[];

export function html(strings: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(strings.map((string, index) => string + render(contents[index])).join(""));
}

/** HTML in the text stays text, and so does a link to anything but a web or mail address. */
const renderer = MarkdownIt({ html: false });
renderer.validateLink = (url) => /^(?:https?:\/\/|mailto:)/i.test(url);
// Fetching an image would tell another origin whatever the model put in its address.
renderer.renderer.rules.image = (tokens, index) =>
  html`<code>![${tokens[index]?.content}](${tokens[index]?.attrGet("src") ?? ""})</code>`.source;
renderer.renderer.rules.link_open = (tokens, index) =>
  html`<a href="${tokens[index]?.attrGet("href") ?? ""}" rel="noreferrer">`.source;

/** The renderer drops whatever is nested more deeply than its limit of 100 levels, so such text is shown as it is. */
const DEEPEST = 90;

export function markdown(text: string): Markup {
  const tokens = renderer.parse(text, {});
  if (tokens.some(({ level }) => level > DEEPEST)) return html`<pre>${text}</pre>`;
  return new Markup(renderer.renderer.render(tokens, renderer.options, {}));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === undefined || content === false) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
