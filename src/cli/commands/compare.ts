import { COMPARE_OPTIONS, type CompareOptions } from "../../commands/compare/options.ts";
import { READ_OPTIONS, type ReadOptions } from "../../data/options.ts";
import { pickOptions } from "../../option-table.ts";
import { evenIfUnsaved } from "../../run/unsaved.ts";
import { type CommandSpec, EXIT } from "../command.ts";
import { withRunControl } from "../run-control.ts";

export default {
  arguments: "<data>",
  summary: "compare symbolic and neural explanations of the same data",
  options: { ...READ_OPTIONS, ...COMPARE_OPTIONS },
  async run([path], options) {
    const { loadData } = await import("../../data/load.ts");
    const { compare } = await import("../../commands/compare/compare.ts");
    const dataset = await loadData(path, pickOptions<ReadOptions>(READ_OPTIONS, options));
    const { result: comparison, failure } = await evenIfUnsaved(
      withRunControl((control) =>
        compare(dataset, { ...pickOptions<CompareOptions>(COMPARE_OPTIONS, options), ...control }),
      ),
    );
    return {
      json: comparison,
      text: async () => (await import("../../report/compare-text.ts")).comparisonText(comparison),
      warnings: comparison.warnings,
      failure,
      exitCode: comparison.interrupted ? EXIT.interrupted : EXIT.done,
    };
  },
} satisfies CommandSpec<ReadOptions & CompareOptions>;
