import type { Curve, TraceView } from "../view.ts";
import type { Kit, Line, Sketch } from "./kit.ts";

/** For each signal or term of the formula: some traces of both classes, with the thresholds and windows over them. */
export const drawClasses: Kit["drawClasses"] = (kit, scene, lines) => {
  const TRACES_PER_CLASS = 20;
  const { make } = kit;
  const { view, trace: current } = scene;
  const thresholds = lines.flatMap(({ row }) => row.threshold ?? []);
  const classes = [true, false].map((side) => view.traces.filter(({ expected }) => expected === side));
  if (thresholds.length === 0 || classes.some(({ length }) => length === 0)) return [];
  // Misclassified traces head the list, so its first ones would mislead.
  const samples = classes.map((all) => {
    const count = Math.min(all.length, TRACES_PER_CLASS);
    return Array.from({ length: count }, (_, i) => all[Math.floor(((i + 0.5) * all.length) / count)]);
  });
  const shown: { kind: string; trace: TraceView; lines: readonly Line[] }[] = [
    ...samples.flatMap((traces, side) =>
      traces.map((trace) => ({
        kind: side ? "negative" : "positive",
        trace,
        lines: kit.unfold({ ...scene, trace, objects: new URLSearchParams() }),
      })),
    ),
    { kind: "chosen", trace: current, lines },
  ];
  const elapsed = (trace: TraceView, position: number): number =>
    kit.timeAt(view, trace, position) - kit.timeAt(view, trace, 0);
  const width = Math.max(...shown.map(({ trace }) => elapsed(trace, trace.length - 1))) || 1;
  const plots = [...new Set(thresholds.map(({ series }) => series))].flatMap((name) => {
    const curves = shown.flatMap(({ kind, trace, lines }): Sketch["curves"] => {
      const plot = lines.find(({ row }) => row.threshold?.series === name)?.timeline?.plot;
      if (!plot) return [];
      const { values, positions } = view.pool[plot.curve] as Curve;
      return [{ kind, points: values.map((value, i) => [elapsed(trace, positions?.[i] ?? i), value]) }];
    });
    const own = thresholds.filter(({ series }) => series === name);
    const limits = own.map(({ window: [from, to] = [0, width], ...rest }) => ({
      ...rest,
      kind: "idle",
      from,
      to: Math.min(to, width),
    }));
    const legends = [...new Set(own.map(({ text }) => text))].map((text) => make("code", { class: "limit" }, text));
    return [
      make("div", { class: "legend" }, make("code", {}, name), ...legends),
      kit.drawPlot(kit, { name, width, curves, limits }),
    ];
  });
  const key = (kind: string, text: string): Element => make("small", { class: `key ${kind}` }, text);
  const count = (side: number): string => `${samples[side].length} of ${classes[side].length}`;
  return [
    make(
      "h4",
      { class: "both" },
      "Both classes",
      key("positive", `${count(0)} positive`),
      key("negative", `${count(1)} negative`),
      key("chosen", "this trace"),
      make("small", {}, "Shaded is the side that the formula needs."),
    ),
    make(
      "div",
      { class: "classes" },
      ...plots,
      make("div", { class: "caption" }, current.times === undefined ? "step" : "time from the start"),
      kit.drawAxis(kit, width, (x) => (x < 0.98 * width ? [x, x] : undefined)),
    ),
  ];
};
