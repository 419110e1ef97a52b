import { FALSE, type Leaf } from "../../logic/formula.ts";
import { freeVariables } from "../../logic/structure.ts";
import { rawExtent } from "../../search/tables/work.ts";
import { listAtoms } from "../../space/atoms.ts";
import { listPrefixes } from "../../space/prefixes.ts";
import { buildRows, type RowTable, requiredVariables } from "../../space/rows.ts";
import { hasLassos } from "../../task/lassos.ts";
import type { Task } from "../../task/task.ts";
import { variableNames } from "../../task/variables.ts";
import { type Choices, listConnectives } from "./syntax.ts";

/** Past this many table entries, comparing all atoms and all examples would cost more than it saves. */
const MOST_ENTRIES_COMPARED = 1_000_000;

/** The rows of all examples, unless the cell is too large for that. */
export function wholeTable(task: Task, types: readonly string[]): RowTable | undefined {
  const entries = rawExtent(task, types).assignments * listAtoms(task, types).length;
  return entries > MOST_ENTRIES_COMPARED ? undefined : buildRows(task, types);
}

function distinctAtoms({ atoms, rows }: RowTable): readonly Leaf[] {
  const seen = new Set<string>();
  return atoms.filter((_, column) => {
    const key = rows.map(({ timelineIds }) => timelineIds[column]).join();
    return !seen.has(key) && seen.add(key);
  });
}

export function choicesOf(task: Task, types: readonly string[], whole: RowTable | undefined): Choices {
  const atoms = whole ? distinctAtoms(whole) : listAtoms(task, types);
  const required = requiredVariables(task, types);
  // `false` stands for atoms that never hold. Where only variables can form those, it counts as using them.
  const falseUsesAll = !listAtoms(task, []).includes(FALSE);
  const uses = (atom: Leaf, name: string): boolean => (atom === FALSE ? falseUsesAll : freeVariables(atom).has(name));
  const mentions = variableNames(task.vocabulary)
    .filter((_, variable) => required & (1 << variable))
    .map((name) => [...atoms.keys()].filter((atom) => uses(atoms[atom], name)));
  const connectives = listConnectives(task.language);
  return { atoms, mentions, connectives, prefixes: listPrefixes(types), hasLoops: hasLassos(task) };
}
