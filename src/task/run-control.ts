// How a caller follows a run and stops it.

export interface Progress {
  readonly phase: string;
  /** Of this phase, from 0 to 1. */
  readonly fraction: number;
  readonly label?: string;
  readonly best?: { readonly formula: string; readonly accuracy: number };
}

export const RUN_CONTROL: readonly (keyof RunControl)[] = ["signal", "onStart", "onProgress"];

export interface RunControl {
  readonly signal?: AbortSignal;
  /** Called once the data and the options are accepted, before any search. */
  readonly onStart?: () => void;
  readonly onProgress?: (progress: Progress) => void;
}
