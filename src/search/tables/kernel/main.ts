import { sealLanes, setLane } from "./batch";
import { dropHeads } from "./heads";
import { readColumn, readMarked } from "./layout";
import { propose } from "./sieve";
import { add, dropTables, forEachBinary, forEachUnary, tableOf } from "./store";
import { resetSteps } from "./tally";
import { seedHashKeys } from "./vector-set";

export { foldSteps, openBatch, usePrefixes, writeVerdicts } from "./batch";
export { headCount, leadsItsHead, openHeads, rateBodies } from "./heads";
export { fillBetweenChanges, setLayout } from "./layout";
export { addRoots } from "./open-roots";
export { bound, flush, headsTried, openQueue, startSearch } from "./queue";
export { pairsSeen, requireVariables, temporalRoots, tryBinaries, tryBody, tryUnaries } from "./roots";
export { dropProposals, dropRoots, openSieve, proposalCount, proposals, propose, reconsider, sift } from "./sieve";
export { add, addAtom, bodyCount, draftTable, openStore, recipes, tableOf, tablesBuilt, useOperators } from "./store";
export { sieveSteps } from "./tally";
export { openWiring } from "./wiring";

export function reset(): void {
  heap.reset();
  seedHashKeys();
  resetSteps();
}

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function dropBodies(keptBodies: i32, keptHeads: i32): void {
  dropHeads(keptHeads, keptBodies);
  dropTables(keptBodies);
}

// These two store what one more operator makes of a body, or only propose it to the sieve.
export function addUnaries(body: i32, sifts: bool): void {
  forEachUnary(body, sifts ? propose : add);
}

export function addBinaries(body: i32, firstPartner: i32, endPartner: i32, sifts: bool): void {
  forEachBinary(body, firstPartner, endPartner, sifts ? propose : add);
}

/**
 * Puts one position of the tables of some bodies in a row into the lanes, and seals them. `head` is scratch. A table of
 * `marks`, unless that is 0, gives each row its own position.
 */
export function loadLanes(firstBody: i32, count: i32, position: i32, head: usize, marks: usize): void {
  for (let lane = 0; lane < count; lane++) {
    if (marks !== 0) readMarked(tableOf(firstBody + lane), marks, head);
    else readColumn(tableOf(firstBody + lane), position, head);
    setLane(lane, head);
  }
  sealLanes();
}
