import { CTF_SCENARIOS } from "./ctf.ts";
import { navigation } from "./navigation.ts";
import { push } from "./push.ts";
import type { Scenario } from "./scenario.ts";

/** In the order of the TLNet paper's tables. */
export const SCENARIOS: readonly Scenario[] = [...CTF_SCENARIOS, push, navigation];
