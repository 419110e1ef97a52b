/** HTML that is safe as it stands. All other text is escaped on its way into the page. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return content.map(sourceOf).join("");
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + sourceOf(contents[index])).join(""));
}

/** Data for the page's script. No `<` is left in it, so no name can close the element. */
export function jsonElement(data: unknown): Markup {
  return new Markup(`<script type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`);
}
