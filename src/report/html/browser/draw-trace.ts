import type { Curve } from "../view.ts";
import type { Kit } from "./kit.ts";

/** The chart of one trace, with a cursor that the pointer and the arrow keys move. */
export const drawTrace: Kit["drawTrace"] = (kit, scene, choose) => {
  const { make } = kit;
  const { view, trace, formula } = scene;
  const { mark } = trace.readings[formula];
  const lines = kit.unfold(scene);
  const chart = make(
    "div",
    { class: "chart" },
    ...kit.drawLines(kit, scene, lines, choose),
    ...kit.drawSignals(kit, scene, lines),
  );
  const axis = chart.querySelector(".axis") as HTMLElement;
  const [readout, steps] = [
    make("p", { class: "readout" }),
    make("ol", { class: "steps", "aria-label": "Steps", tabindex: -1 }),
  ];
  const across = (position: number): string => `${(100 * (position + 0.5)) / trace.length}%`;
  const slider = {
    role: "slider",
    tabindex: 0,
    "aria-label": "Step",
    "aria-valuemin": 0,
    "aria-valuemax": trace.length - 1,
  };
  for (const [name, value] of Object.entries(slider)) axis.setAttribute(name, String(value));
  if (mark) {
    chart.style.setProperty("--mark", across(mark.step));
    chart.style.setProperty("--cell", `${100 / trace.length}%`);
    chart.classList.add(mark.decides ? "decided" : "near");
  }

  const valuesAt = (position: number): string[] =>
    lines.flatMap(({ row: { threshold }, timeline }) => {
      if (!threshold || !timeline?.plot) return [];
      const { values, positions } = view.pool[timeline.plot.curve] as Curve;
      const gap = (i: number): number => Math.abs((positions?.[i] ?? i) - position);
      const nearest = values.reduce<number>((best, _, i) => (gap(i) < gap(best) ? i : best), 0);
      const where = gap(nearest) > 0 ? ` (at step ${positions?.[nearest]})` : "";
      return `${threshold.series} = ${values[nearest] ?? "no value"}${where}`;
    });

  let cursor = -1;
  const moveTo = (wanted: number, scrolls = true): void => {
    const position = Math.max(0, Math.min(trace.length - 1, wanted));
    if (position === cursor) return;
    cursor = position;
    const time = trace.times === undefined ? "" : `, t = ${kit.timeAt(view, trace, cursor)}`;
    const action = view.pool[trace.steps[cursor]];
    const facts = [...new Set(valuesAt(cursor)), ...(action ? [`action ${action}`] : [])];
    readout.textContent = `Step ${cursor}${time}${facts.length > 0 ? ": " : ""}${facts.join(", ")}`;
    axis.setAttribute("aria-valuenow", String(cursor));
    axis.setAttribute("aria-valuetext", readout.textContent);
    chart.style.setProperty("--cursor", across(cursor));
    if (trace.steps.length === 0) return;
    const find = (): HTMLElement | null => steps.querySelector(`[value="${cursor}"]`);
    if (!find()) steps.replaceChildren(...kit.drawSteps(kit, scene, lines, cursor));
    steps.querySelector(".current")?.classList.remove("current");
    const item = find() as HTMLElement;
    item.classList.add("current");
    if (scrolls) steps.scrollTop = item.offsetTop - steps.clientHeight / 2;
  };

  const follow = ({ clientX, target }: PointerEvent): void => {
    const { left, width } = axis.getBoundingClientRect();
    if ((target as Element).closest(".track")) moveTo(Math.floor(((clientX - left) / width) * trace.length));
  };
  chart.addEventListener("pointermove", follow);
  chart.addEventListener("pointerdown", follow);
  chart.addEventListener("shown", () => moveTo(mark?.step ?? 0));
  steps.addEventListener("click", ({ target }) => moveTo((target as Element).closest("li")?.value ?? cursor, false));
  axis.addEventListener("keydown", (event) => {
    const move = { ArrowRight: 1, ArrowLeft: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 }[event.key];
    if (!move) return;
    event.preventDefault();
    moveTo(cursor + move);
  });
  const marked = mark
    ? ` The ${mark.decides ? "solid lines mark the deciding" : "dashed lines mark the closest"} step, ${mark.step}.`
    : "";
  const tinted = chart.querySelector(".window")
    ? " In a plot, green is the side that was needed, and red the wrong side."
    : "";
  const legend = `A filled cell is a state in which the subformula holds. The verdict is the top left one.${marked}${tinted}`;
  return [
    chart,
    readout,
    make("p", { class: "note" }, legend),
    ...(trace.steps.length > 0 ? [steps] : []),
    ...kit.drawClasses(kit, scene, lines),
  ];
};
