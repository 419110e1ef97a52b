import { MINE_OPTIONS, type MineOptions } from "../../commands/mine/options.ts";
import { READ_OPTIONS, type ReadOptions } from "../../data/options.ts";
import { pickOptions } from "../../option-table.ts";
import type { CommandSpec } from "../command.ts";

export default {
  arguments: "<data>",
  summary: "list short properties that the traces share, and control rules for a planner",
  options: {
    ...MINE_OPTIONS,
    ...READ_OPTIONS,
    positive: { ...READ_OPTIONS.positive, help: "mine only the traces of this label" },
    negative: { ...READ_OPTIONS.negative, help: "with --positive: set its traces against those of this label alone" },
  },
  async run([path], options) {
    const { loadData } = await import("../../data/load.ts");
    const { mine } = await import("../../commands/mine/mine.ts");
    const { mineText } = await import("../../report/mine-text.ts");
    const dataset = await loadData(path, pickOptions<ReadOptions>(READ_OPTIONS, options));
    const mined = await mine(dataset, pickOptions<MineOptions>(MINE_OPTIONS, options));
    return { json: mined, text: () => mineText(mined, options.out), warnings: mined.warnings };
  },
} satisfies CommandSpec<ReadOptions & MineOptions>;
