import type { OptionTable } from "../option-table.ts";

export interface NeuralOptions {
  readonly backend?: string;
}

export const NEURAL_OPTIONS: OptionTable<NeuralOptions> = {
  backend: { kind: "text", help: "what trains TLNet" },
};
