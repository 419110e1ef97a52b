export const PAPER_ATOMS = ["state", "goal", "equality"] as const;
/** How the paper's tasks are read and searched. */
export const PAPER_FLAGS = ["--invalid-steps", "apply", "--atoms", PAPER_ATOMS.join()];

/** The lowest cost with at most 0, 1, 2, ... operators on the FTL paper's tasks, in the paper's language. */
export const KNOWN_OPTIMA = [
  { task: "childsnack_NML", quantifiers: 1, costs: [300, 300, 300, 200, 100] },
  { task: "childsnack_NML", quantifiers: 2, costs: [300, 300, 200, 100, 100] },
  { task: "childsnack_OST", quantifiers: 1, costs: [300, 200, 200, 200, 200] },
  { task: "childsnack_OST", quantifiers: 2, costs: [300, 200, 200, 200, 100] },
  { task: "spanner_ALL", quantifiers: 1, costs: [300, 300, 300, 300, 300] },
  { task: "spanner_ALL", quantifiers: 2, costs: [300, 0, 0, 0, 0] },
  { task: "spanner_SME", quantifiers: 1, costs: [300, 300, 300, 300, 300] },
  { task: "spanner_SME", quantifiers: 2, costs: [300, 300, 200, 200, 100, 100, 0] },
  { task: "rover_BFWS", quantifiers: 1, costs: [300, 100, 100, 100, 80] },
  { task: "rover_BFWS", quantifiers: 2, costs: [300, 100, 100, 80, 80] },
];
