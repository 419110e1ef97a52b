import { drawSignals } from "./draw-signals.ts";
import { drawTimelines } from "./draw-timelines.ts";
import { explore } from "./explore.ts";
import { make } from "./make.ts";

/** The functions of this folder go into the page as source text. So they import types only, and get the rest as arguments. */
export const SCRIPT = `for (const root of document.querySelectorAll(".explorer")) {
(${explore})(root, ${make}, [${drawTimelines}, ${drawSignals}]);
}`;
