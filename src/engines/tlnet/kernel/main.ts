// One half of the network, F cnf or G cnf, on one trace. `rate` is 1 / sigma; `side` is 1 for F and -1 for G.
// Weights and gradients share a layout: for each block of clauses, a BLOCK for each literal and one for the row sums.
export { backward } from "./backward";
export { forward, tabulate } from "./forward";
