import { READ_OPTIONS, type ReadOptions } from "../../data/options.ts";
import { LEARN_OPTIONS, type LearnOptions } from "../../engines/options.ts";
import { type OptionsOf, pickOptions } from "../../option-table.ts";
import { evenIfUnsaved } from "../../run/unsaved.ts";
import { type CommandSpec, EXIT } from "../command.ts";
import { withRunControl } from "../run-control.ts";

/** A run on fewer traces of propositions mostly ends before anything is optimised. */
const FEW_TRACES = 20;

const PRINT_OPTIONS = {
  full: { kind: "switch", help: "print the whole front of each label, and all else that would not fit a screen" },
} as const;

export default {
  arguments: "<data>",
  summary: "learn formulas that separate the positive traces from the negative ones",
  options: { ...READ_OPTIONS, ...LEARN_OPTIONS, ...PRINT_OPTIONS },
  async run([path], { full, ...options }, say) {
    const { loadData } = await import("../../data/load.ts");
    const { learn } = await import("../../commands/learn/learn.ts");
    const dataset = await loadData(path, pickOptions<ReadOptions>(READ_OPTIONS, options));
    const { describeData } = await import("../../report/data-text.ts");
    const isTiny = dataset.vocabulary.kind === "propositions" && dataset.train.length < FEW_TRACES;
    if (!isTiny) (await import("../compiler.ts")).optimiseLess();
    const onStart = (): void => say(describeData(dataset));
    const { result, failure } = await evenIfUnsaved(
      withRunControl((control) =>
        learn(dataset, { ...pickOptions<LearnOptions>(LEARN_OPTIONS, options), ...control, onStart }),
      ),
    );
    return {
      json: result,
      text: async () => (await import("../../report/learn-text.ts")).learnText(result, full),
      warnings: result.warnings,
      failure,
      exitCode: result.stop === "interrupted" ? EXIT.interrupted : EXIT.done,
    };
  },
} satisfies CommandSpec<ReadOptions & LearnOptions & OptionsOf<typeof PRINT_OPTIONS>>;
