import type { Entry, Rule } from "../result/result.ts";
import { decidingSentence, rulesSentence } from "./claims.ts";
import type { Detail } from "./detail.ts";
import { hanging, WIDTH } from "./lines.ts";

/** Names as many of the traces as fit the line. */
function decidedLine(rule: Rule, best: Entry, room: number): string {
  const { decides } = rule;
  const opening = decidingSentence(rule, best);
  if (decides.length === 0) return `${opening}.`;
  const withNames = (count: number): string =>
    `${opening}: ${decides.slice(0, count).join(", ")}${count < decides.length ? ", …" : ""}`;
  return [3, 2, 1].map(withNames).find(({ length }) => length <= room) ?? `${opening}.`;
}

function ruleLines(best: Entry, { mostRules, mostLines, ruleEnglish }: Detail): string[] {
  const { rules = [] } = best;
  const shown = rules.length > mostRules + 1 ? rules.slice(0, mostRules) : rules;
  const indent = " ".repeat(`  ${shown.length}. `.length);
  return [
    ...shown.flatMap((rule, i) => [
      ...hanging(`${i + 1}. `.padStart(indent.length), rule.formula, mostLines),
      ...(ruleEnglish ? hanging(indent, rule.english, mostLines) : []),
      indent + decidedLine(rule, best, WIDTH - indent.length),
    ]),
    ...(shown.length < rules.length ? [`  and ${rules.length - shown.length} more`] : []),
  ];
}

/** The pick as a formula or as a list of rules. Under the table of the front, it has its English there. */
export function pickLines(best: Entry, detail: Detail): string[] {
  const opening = detail.front ? "Pick (*): " : "Pick: ";
  if (best.rules) return [opening + rulesSentence(best), ...ruleLines(best, detail)];
  const english = detail.front ? [] : hanging(" ".repeat(opening.length), best.english, detail.mostLines);
  return [...hanging(opening, best.formula, detail.mostLines), ...english];
}
