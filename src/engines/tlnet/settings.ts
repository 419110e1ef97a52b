import { TLNET } from "../../tuning.ts";
import type { LossSettings } from "./loss.ts";
import type { Softness } from "./network.ts";
import { LEAST_SIGMA, partsInUse, type RunOptions, type TlnetPart } from "./options.ts";

/** On truth values at this sigma, one step outweighs e^20 others: the network's sign is the formula's verdict. */
export const SOUND: Softness = { sigma: 0.1, sharpness: 1 };

export interface Settings extends RunOptions {
  readonly uses: (part: TlnetPart) => boolean;
  readonly width: number;
  readonly similarity: number;
  readonly trainSteps: number;
  readonly loss: LossSettings;
  /** Training goes from the first softness to the last, at which pruning works. */
  readonly first: Softness;
  readonly last: Softness;
  /** Before pruning, a spell of training up to this softness weeds out what holds only at most steps. */
  readonly closing?: Softness;
}

export function settingsOf(options: RunOptions): Settings {
  const { sigma = 0.5, zeta = 3, lambdaTemporal = 0.01, lambdaDisjunctive = 0.1 } = options;
  const uses = (part: TlnetPart): boolean => partsInUse(options).includes(part);
  const strength = uses("regularisers") ? 1 : 0;
  return {
    ...options,
    uses,
    width: options.width ?? 12,
    similarity: options.similarity ?? 0.99,
    trainSteps: options.trainSteps ?? 120,
    loss: { zeta, lambdaTemporal: strength * lambdaTemporal, lambdaDisjunctive: strength * lambdaDisjunctive },
    first: { sigma: TLNET.firstSigma * sigma, sharpness: 0 },
    last: { sigma, sharpness: uses("sharpening") ? 1 : 0 },
    closing: uses("sharpening")
      ? { sigma: Math.max(LEAST_SIGMA, TLNET.closingSigma * sigma), sharpness: 1 }
      : undefined,
  };
}
