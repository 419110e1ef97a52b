import { operatorCount } from "../../logic/structure.ts";
import type { Fitted } from "./fitter.ts";
import { ROUNDING } from "./space.ts";

/** The cheapest formula of each size that has been fitted. */
export class Front {
  private readonly bySize: Fitted[] = [];

  add(fitted: Fitted): void {
    const size = operatorCount(fitted.formula);
    const known = this.bySize[size];
    const gain = known ? known.cost - fitted.cost : 1;
    if (gain > ROUNDING || (gain > -ROUNDING && fitted.bits < known.bits)) this.bySize[size] = fitted;
  }

  /** Those that are cheaper than all smaller ones. */
  members(): Fitted[] {
    const all = this.bySize.filter(Boolean);
    return all.filter(({ cost }, i) => all.slice(0, i).every((smaller) => smaller.cost > cost + ROUNDING));
  }
}
