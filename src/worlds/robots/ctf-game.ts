import { BLUE_FLAG, CELLS, isBlueSide, MOVES, RED_FLAG } from "./ctf-field.ts";

export const EPISODE_STEPS = 100;
const RED_RANDOMNESS = 0.25;
const DEFENDER_WINS = 0.75;
const REWARD = { capture: 1, loss: -1, step: -0.01 };
const TIE = 1e-9;

export interface Rules {
  readonly killReward: number;
  /** Red's heuristic: how far each cell is from where it wants to be. */
  redDistances(blue: number): readonly number[];
}

/** In place of red's cell, once it is defeated. */
export const DEFEATED = CELLS.length;
const stateOf = (blue: number, red: number): number => blue * (DEFEATED + 1) + red;

export interface Outcome {
  readonly chance: number;
  /** Where red stands after its move. */
  readonly red: number;
  readonly event?: "capture" | "loss" | "kill";
}

/** Adjacent agents in one territory fight: its owner eliminates the other, or nothing happens. */
function encounter(blue: number, red: number, chance: number): Outcome[] {
  if (red === BLUE_FLAG) return [{ chance, red, event: "loss" }];
  if (!MOVES[blue].includes(red) || isBlueSide(blue) !== isBlueSide(red)) return [{ chance, red }];
  return [
    { chance: chance * DEFENDER_WINS, red, event: isBlueSide(blue) ? "kill" : "loss" },
    { chance: chance * (1 - DEFENDER_WINS), red },
  ];
}

/** What can follow once blue has made its move. */
function redReplies(rules: Rules, blue: number, red: number): Outcome[] {
  if (blue === RED_FLAG) return [{ chance: 1, red, event: "capture" }];
  if (red === DEFEATED) return [{ chance: 1, red }];
  const distances = rules.redDistances(blue);
  const nearest = Math.min(...MOVES[red].map((cell) => distances[cell]));
  const favourites = MOVES[red].filter((cell) => distances[cell] === nearest);
  return MOVES[red].flatMap((cell) => {
    const intended = favourites.includes(cell) ? (1 - RED_RANDOMNESS) / favourites.length : 0;
    return encounter(blue, cell === blue ? red : cell, intended + RED_RANDOMNESS / MOVES[red].length);
  });
}

export function blueMoves(blue: number, red: number): number[] {
  return MOVES[blue].map((cell) => (cell === red ? blue : cell));
}

export interface SolvedGame {
  replies(blue: number, red: number): readonly Outcome[];
  bestMoves(blue: number, red: number): number[];
}

/** Value iteration for blue, looking one whole episode ahead. */
export function solve(rules: Rules): SolvedGame {
  const states = [...CELLS.keys()].flatMap((blue) =>
    [...CELLS.keys(), DEFEATED].map((red) => ({
      blue,
      replies: redReplies(rules, blue, red),
      afterMoves: blueMoves(blue, red).map((cell) => stateOf(cell, red)),
    })),
  );
  const beforeMove = new Float64Array(states.length);
  const afterMove = new Float64Array(states.length);
  const worth = (blue: number, { red, event }: Outcome): number => {
    if (event === undefined) return beforeMove[stateOf(blue, red)];
    return event === "kill" ? rules.killReward + beforeMove[stateOf(blue, DEFEATED)] : REWARD[event];
  };
  for (let step = 0; step < EPISODE_STEPS; step++) {
    states.forEach(({ blue, replies }, state) => {
      afterMove[state] = replies.reduce((sum, outcome) => sum + outcome.chance * worth(blue, outcome), REWARD.step);
    });
    states.forEach(({ afterMoves }, state) => {
      beforeMove[state] = afterMoves.reduce((best, next) => Math.max(best, afterMove[next]), -Infinity);
    });
  }
  return {
    replies: (blue, red) => states[stateOf(blue, red)].replies,
    bestMoves: (blue, red) =>
      blueMoves(blue, red).filter((cell) => afterMove[stateOf(cell, red)] >= beforeMove[stateOf(blue, red)] - TIE),
  };
}
