/** The width that text keeps to, where it can. */
export const WIDTH = 120;

export function fits(text: string): boolean {
  return text.split("\n").every(({ length }) => length <= WIDTH);
}

/** Lines of at most `width` characters, broken at spaces where there are any. Beyond `most` lines, the text is cut short. */
export function wrap(text: string, width = WIDTH, most = Infinity): string[] {
  const lines: string[] = [];
  // A name in quotes stays whole, so that a wrapped formula can be pasted. So does a short list of arguments.
  for (const word of text.match(/(?:"(?:[^"\\]|\\.)*"|(?<=\w)\([\w:, -]{1,24}\)|[^ ])+/gs) ?? [""]) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < width) lines[last] += ` ${word}`;
    else lines.push(...(word.match(new RegExp(`.{1,${Math.max(1, width)}}`, "gsu")) ?? [""]));
  }
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1].slice(0, width - 2)} …`] : lines;
}

/** Wrapped text whose lines all start where the opening ends. */
export function hanging(opening: string, text: string, most?: number): string[] {
  const indent = " ".repeat(opening.length);
  return wrap(text, WIDTH - opening.length, most).map((line, i) => (i === 0 ? opening : indent) + line);
}
