import { z } from "zod";
import { RUN_OPTIONS } from "../../engines/tlnet/settings.ts";
import { MAX_OPERATORS, MAX_QUANTIFIERS } from "../../learn/options.ts";

const types = z.array(z.string()).max(MAX_QUANTIFIERS);
const workLimit = z.number().nonnegative().optional();
const count = z.int().nonnegative();

/** Every unit that a worker accepts, with every field. None of them is a command or a path. */
export const unitSchema = z.discriminatedUnion("engine", [
  z.strictObject({
    engine: z.literal("chains"),
    types,
    chain: z
      .string()
      .regex(/^[012]+$/)
      .max(2 * MAX_OPERATORS + 1)
      .optional(),
    workLimit,
  }),
  z.strictObject({
    engine: z.literal("enumerate"),
    types,
    size: count.max(MAX_OPERATORS),
    ties: count,
    workLimit,
    shard: count,
    shards: count,
  }),
  // TLNet's unit checks the values against its table of options.
  z.strictObject({
    ...Object.fromEntries(Object.keys(RUN_OPTIONS).map((name) => [name, z.json().optional()])),
    engine: z.literal("tlnet"),
  }),
]);
