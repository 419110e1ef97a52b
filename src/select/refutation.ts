/**
 * The place in `order` of the first trace that refutes a change, or -1. That trace then moves to the front, since it tends
 * to refute the next change too.
 */
export function refutation(order: number[], refutes: (trace: number) => boolean): number {
  const place = order.findIndex(refutes);
  if (place <= 0) return place;
  const trace = order[place];
  for (let at = place; at > 0; at--) order[at] = order[at - 1];
  order[0] = trace;
  return place;
}
