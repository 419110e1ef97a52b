// The last size is never stored: a formula's verdict needs only position 0 of its root.
import { AND, ATOM, HISTORICALLY, IFF, IMPLIES, ONCE, OR, PREVIOUS, RELEASE, UNTIL } from "../opcodes";
import { ALL_PREFIXES } from "./batch";
import { asConjunct, asDisjunct, asPremise, asUntilGoal, connectHeads, leadsItsHead } from "./heads";
import { readColumn } from "./layout";
import { apply, untilHead } from "./operators";
import { draftHead, submit } from "./queue";
import { has, scratchTable, TRUE_BODY, tableOf, unaryCount, unaryOps, variablesOf } from "./store";

/** A formula without one of these variables belongs to a cell with fewer types. */
let required: i32 = 0;
/** How many pairs were looked at and how many temporal roots computed, for counting work. */
export let pairsSeen: f64 = 0;
export let temporalRoots: f64 = 0;

export function requireVariables(variables: i32): void {
  required = variables;
  pairsSeen = 0;
  temporalRoots = 0;
}

function lacksVariable(variables: i32): bool {
  return (variables & required) !== required;
}

export function tryBody(body: i32): void {
  if (lacksVariable(variablesOf(body))) return;
  readColumn(tableOf(body), 0, draftHead());
  submit(ATOM, body, body, ALL_PREFIXES);
}

function tryTemporal(op: i32, left: i32, right: i32, prefixes: i32): void {
  if (prefixes === 0) return;
  temporalRoots++;
  if (op === UNTIL) {
    untilHead(tableOf(left), tableOf(right), draftHead());
  } else {
    apply(op, tableOf(left), tableOf(right), scratchTable);
    readColumn(scratchTable, 0, draftHead());
  }
  submit(op, left, right, prefixes);
}

function tryBoolean(op: i32, left: i32, right: i32, prefixes: i32): void {
  if (prefixes === 0 || !has(op)) return;
  inline.always(connectHeads(op, left, right, draftHead()));
  submit(op, left, right, prefixes);
}

export function tryUnaries(body: i32): void {
  if (lacksVariable(variablesOf(body))) return;
  for (let i = 0; i < unaryCount; i++) {
    const op = load<i32>(unaryOps + 4 * i);
    // At position 0 there is no past: O f and H f are f, as f S g is g, and Y f is false.
    if (op === ONCE || op === HISTORICALLY || (op === PREVIOUS && body !== TRUE_BODY)) continue;
    tryTemporal(op, body, body, ALL_PREFIXES);
  }
}

export function tryBinaries(body: i32, firstPartner: i32, endPartner: i32): void {
  const leads = leadsItsHead(body);
  const untilGoal = asUntilGoal(body);
  pairsSeen += endPartner - firstPartner;
  for (let partner = firstPartner; partner < endPartner; partner++) {
    if (lacksVariable(variablesOf(body) | variablesOf(partner))) continue;
    if (leads && leadsItsHead(partner)) {
      tryBoolean(AND, partner, body, asConjunct(partner) & asConjunct(body));
      tryBoolean(OR, partner, body, asDisjunct(partner) & asDisjunct(body));
      tryBoolean(IMPLIES, partner, body, asPremise(partner) & asDisjunct(body));
      tryBoolean(IMPLIES, body, partner, asPremise(body) & asDisjunct(partner));
      tryBoolean(IFF, partner, body, ALL_PREFIXES);
    }
    if (has(UNTIL)) {
      tryTemporal(UNTIL, partner, body, untilGoal);
      tryTemporal(UNTIL, body, partner, asUntilGoal(partner));
    }
    if (has(RELEASE)) {
      tryTemporal(RELEASE, partner, body, asConjunct(body));
      tryTemporal(RELEASE, body, partner, asConjunct(partner));
    }
  }
}
