export { seal, writeVerdicts } from "./blocks";
export { growGeneration, openPatterns, stepAt } from "./patterns";
export { addAll, addDraft, featureCount, nodesOf, numberOf, openPool, shiftOf, sourceOf } from "./pool";
export { purest } from "./purest";
export { countAll, openSurveys, survey } from "./survey";
export { addLetter, applyUntil, negateLetter, openLoops, openTables, setSpan } from "./tables";

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}
