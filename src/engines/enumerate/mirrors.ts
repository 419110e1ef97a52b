import type { Argument, Leaf } from "../../logic/formula.ts";
import { mapArguments } from "../../logic/structure.ts";
import type { Bodies } from "../../search/tables/bodies.ts";
import { ATOM } from "../../search/tables/opcodes.ts";
import { variableNames } from "../../task/variables.ts";

/** The two sides of an equality may stand in either order. */
function keyOf(leaf: Leaf): string {
  return JSON.stringify(
    leaf.kind === "equality" ? [JSON.stringify(leaf.left), JSON.stringify(leaf.right)].sort() : leaf,
  );
}

/** For each atom, the one that has the two variables swapped. */
function mirrorAtoms(atoms: readonly Leaf[], x: string, y: string): number[] {
  const swap = (term: Argument): Argument =>
    term.kind === "variable" && [x, y].includes(term.name) ? { ...term, name: term.name === x ? y : x } : term;
  const numbers = new Map(atoms.map((leaf, atom) => [keyOf(leaf), atom]));
  return atoms.map((leaf) => numbers.get(keyOf(mapArguments(leaf, swap))) as number);
}

/** The same for each stored body. */
function mirrorBodies(bodies: Bodies, x: string, y: string): Int32Array {
  const { kernel, layout, atomBodies } = bodies;
  const atoms = mirrorAtoms(layout.rows.atoms, x, y);
  const recipes = bodies.recipes();
  const mirrors = new Int32Array(kernel.bodyCount());
  for (let body = 0; body < mirrors.length; body++) {
    const [code, left, right] = [recipes[4 * body], recipes[4 * body + 1], recipes[4 * body + 2]];
    mirrors[body] = code === ATOM ? atomBodies[atoms[left]] : kernel.add(code, mirrors[left], mirrors[right]);
  }
  return mirrors;
}

/**
 * Swapping variables of one type mirrors each body into another of its size. Under the mirrored prefixes too, one of a
 * body's mirrors gives all that the others would. Says which of the stored, rated bodies need not be built upon.
 */
export function redundantMirrors(bodies: Bodies): Uint8Array {
  const { kernel, task, types } = bodies;
  const names = variableNames(task.vocabulary);
  const swaps = types.flatMap((type, i) => {
    const next = types.indexOf(type, i + 1);
    return next < 0 ? [] : [mirrorBodies(bodies, names[i], names[next])];
  });
  return new Uint8Array(kernel.bodyCount()).map((_, body) => {
    const mirrors = new Set([body]);
    for (const mirror of mirrors) for (const swap of swaps) mirrors.add(swap[mirror]);
    // Boolean roots are tried only on the leader of a head, so a leader may give way only to another.
    const leads = kernel.leadsItsHead(body) !== 0;
    return Number([...mirrors].some((mirror) => mirror > body && (!leads || kernel.leadsItsHead(mirror) !== 0)));
  });
}
