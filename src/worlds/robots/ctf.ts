import { anyOf, type Random } from "../../random.ts";
import { BLUE_FLAG, CELLS, isBlueSide, LAST_RED_COLUMN, movesTo, obstacleDistance, RED_FLAG } from "./ctf-field.ts";
import { blueMoves, DEFEATED, EPISODE_STEPS, type Outcome, type Rules, type SolvedGame, solve } from "./ctf-game.ts";
import type { Reading, Scenario } from "./scenario.ts";

// Thresholds lie between the distances that occur, so that no state has robustness 0.
const PREDICATES: Scenario["predicates"] = [
  ["ba_bt", `ba_col > ${LAST_RED_COLUMN + 0.5}`, "the blue agent is in blue territory"],
  ["ba_ob", "ba_to_obstacle < 1.2", "the blue agent is next to the obstacle"],
  ["ba_ra", "dist(ba_row, ba_col, ra_row, ra_col) < 1.2", "the agents are next to each other"],
  ["ba_rf", "dist(ba_row, ba_col, rf_row, rf_col) < 0.5", "the blue agent has the red flag"],
  ["ra_bf", "dist(ra_row, ra_col, bf_row, bf_col) < 0.5", "the red agent has the blue flag"],
  ["ra_bt", `ra_col > ${LAST_RED_COLUMN + 0.5}`, "the red agent is in blue territory"],
  ["ra_df", "ra_defeated > 0", "the red agent is defeated"],
  ["ra_ob", "ra_to_obstacle < 1.2", "the red agent is next to the obstacle"],
];

const STARTS = [...CELLS.keys()].filter((cell) => cell !== RED_FLAG && cell !== BLUE_FLAG);
const BLUE_STARTS = STARTS.filter(isBlueSide);
const RED_STARTS = STARTS.filter((cell) => !isBlueSide(cell));

function reading(blue: number, red: number, isDefeated: boolean): Reading {
  const [ba, ra, bf, rf] = [blue, red, BLUE_FLAG, RED_FLAG].map((cell) => CELLS[cell]);
  return {
    ba_row: ba.row,
    ba_col: ba.column,
    ra_row: ra.row,
    ra_col: ra.column,
    bf_row: bf.row,
    bf_col: bf.column,
    rf_row: rf.row,
    rf_col: rf.column,
    ba_to_obstacle: obstacleDistance(ba.row, ba.column),
    ra_to_obstacle: obstacleDistance(ra.row, ra.column),
    ra_defeated: isDefeated ? 1 : -1,
  };
}

function draw(random: Random, outcomes: readonly Outcome[]): Outcome {
  let rest = random();
  for (const outcome of outcomes) {
    rest -= outcome.chance;
    if (rest < 0) return outcome;
  }
  return outcomes[0];
}

/** A defeated red agent stays where it fell, and blocks nothing. */
function episode(game: SolvedGame, random: Random, byPolicy: boolean): Reading[] {
  let [blue, red, isDefeated] = [anyOf(random, BLUE_STARTS), anyOf(random, RED_STARTS), false];
  const readings = [reading(blue, red, isDefeated)];
  for (let step = 0; step < EPISODE_STEPS; step++) {
    const opponent = isDefeated ? DEFEATED : red;
    blue = anyOf(random, byPolicy ? game.bestMoves(blue, opponent) : blueMoves(blue, opponent));
    const outcome = draw(random, game.replies(blue, opponent));
    if (!isDefeated) red = outcome.red;
    isDefeated ||= outcome.event === "kill";
    readings.push(reading(blue, red, isDefeated));
    if (outcome.event === "capture" || outcome.event === "loss") break;
  }
  return readings;
}

function scenario(name: string, red: string, redDistances: Rules["redDistances"], killReward = 0.5): Scenario {
  return {
    name: `ctf-${name}`,
    summary: `Capture the flag. Red ${red}; blue plays optimally for a kill reward of ${killReward}.`,
    predicates: PREDICATES,
    irrelevant: ["ba_ob", "ra_ob"],
    simulator() {
      const game = solve({ killReward, redDistances });
      return (random, byPolicy) => episode(game, random, byPolicy);
    },
  };
}

const TO_CELL = CELLS.map((_, cell) => movesTo([cell]));
const TO_BORDER = movesTo(RED_STARTS.filter((cell) => CELLS[cell].column >= LAST_RED_COLUMN - 1));

export const CTF_SCENARIOS: readonly Scenario[] = [
  scenario("capture", "runs for the flag", () => TO_CELL[BLUE_FLAG]),
  scenario("capture0", "runs for the flag", () => TO_CELL[BLUE_FLAG], 0),
  scenario("fight", "pursues blue", (blue) => TO_CELL[blue]),
  scenario("patrol", "wanders along its border", () => TO_BORDER),
  scenario("roomba", "runs for the flag, but pursues an intruder", (blue) =>
    isBlueSide(blue) ? TO_CELL[BLUE_FLAG] : TO_CELL[blue],
  ),
];
