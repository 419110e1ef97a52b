import { stripVTControlCharacters } from "node:util";

/** In lower case, without a terminal's colours, and with the dashes of typeset text as hyphens. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text)
    .toLowerCase()
    .replace(/[\u2010-\u2015\u2212]/g, "-");
}
