import type { ExplorerView, Listed, PointsView, ScoredTrace, TraceView } from "../view.ts";
import type { Kit } from "./kit.ts";

/** Brings one list of traces to life. What it shows is kept in the address, so Back, reload and links all work. */
export const explore: Kit["explore"] = (kit, root) => {
  const { make } = kit;
  const part = <Part extends HTMLElement>(selector: string): Part => root.querySelector(selector) as Part;
  const view: ExplorerView | PointsView = JSON.parse(part("script").textContent ?? "");
  const traces: readonly Listed[] = view.traces;
  const formulas = "formulas" in view ? view.formulas : [];
  const namesRepeat = traces.some(({ key }) => key !== undefined);
  const [menu, search, box] = [root.querySelector("select"), part<HTMLInputElement>("input"), part(".traces")];
  const suffix = root.dataset.name ? `.${root.dataset.name}` : "";
  const [formulaKey, objectsKey] = [`formula${suffix}`, `objects${suffix}`];
  const traceKey = menu ? `trace${suffix}` : "points";
  const optionId = `trace-${[...document.querySelectorAll(".explorer")].indexOf(root)}`;
  let [formula, current, objects] = [-1, traces[0], new URLSearchParams()];
  let options = new Map<Listed, HTMLElement>();

  const isWrong = ({ expected, readings }: Listed): boolean =>
    expected !== undefined && expected !== readings[formula].verdict;
  const badge = (trace: Listed): Element => {
    const { verdict } = trace.readings[formula];
    const kind = isWrong(trace) ? "wrong" : verdict === true ? "true" : "";
    return make("span", { class: `badge ${kind}` }, `${isWrong(trace) ? "✗ " : ""}${verdict}`);
  };
  const origin = ({ part, label, dispute }: Listed): string =>
    [part, label !== undefined && `label ${label}`, dispute && "learners disagree"].filter(Boolean).join(", ");
  const ordered = (): Listed[] => traces.toSorted((a, b) => +!a.dispute - +!b.dispute || +isWrong(b) - +isWrong(a));

  const save = (how: "pushState" | "replaceState"): void => {
    const address = new URLSearchParams(location.hash.slice(1));
    for (const key of [formulaKey, objectsKey, traceKey]) if (menu || key === traceKey) address.delete(key);
    if (menu) address.set(formulaKey, formulas[formula].text);
    if (String(objects)) address.set(objectsKey, String(objects));
    // The list that comes last in the address is scrolled to.
    address.set(traceKey, current.key ?? current.name);
    if (`#${address}` !== location.hash) history[how](null, "", `#${address}`);
  };

  const mark = (): void => {
    box.querySelector('[aria-selected="true"]')?.setAttribute("aria-selected", "false");
    const option = options.get(current);
    box.setAttribute("aria-activedescendant", option?.id ?? "");
    if (!option) return;
    option.setAttribute("aria-selected", "true");
    const lowest = option.offsetTop + option.offsetHeight - box.clientHeight;
    box.scrollTop = Math.min(option.offsetTop, Math.max(box.scrollTop, lowest));
  };

  const show = (): void => {
    const choose = (key: string, object: string): void => {
      objects.set(key, object);
      show();
      save("pushState");
      [...root.querySelectorAll("select")].find((each) => each.name === key)?.focus();
    };
    const remarks = [origin(current), isWrong(current) && `misclassified, should be ${current.expected}`];
    part(".detail").replaceChildren(
      make("h4", {}, current.name, badge(current), make("small", {}, remarks.filter(Boolean).join("; "))),
      ...(current.dispute ? [make("p", { class: "dispute" }, current.dispute)] : []),
      make("p", { class: "reason" }, current.readings[formula].reason),
      ...("card" in view
        ? kit.drawPoints(kit, view, current as ScoredTrace)
        : kit.drawTrace(kit, { view, formula, trace: current as TraceView, objects }, choose)),
    );
    root.querySelector(".chart")?.dispatchEvent(new Event("shown"));
    mark();
  };

  const pick = (trace: Listed): void => {
    [current, objects] = [trace, new URLSearchParams()];
    show();
  };

  const list = (): void => {
    const wanted = search.value.toLowerCase();
    const found = ordered().filter((trace) => `${trace.name} ${origin(trace)}`.toLowerCase().includes(wanted));
    options = new Map(
      found.map((trace, i) => {
        const title = origin(trace) ? `${trace.name} (${origin(trace)})` : trace.name;
        const name = make(
          "span",
          {},
          `${trace.dispute ? "≠ " : ""}${trace.name}${namesRepeat && trace.part === "test" ? " (test)" : ""}`,
        );
        const attributes = { role: "option", id: `${optionId}-${i}`, "aria-selected": "false", title };
        const option = make("div", attributes, name, badge(trace));
        option.addEventListener("click", () => {
          pick(trace);
          save("pushState");
        });
        return [trace, option];
      }),
    );
    box.replaceChildren(...options.values());
    const judged = traces.filter(({ expected }) => expected !== undefined);
    part(".tally").textContent =
      judged.length > 0 ? `${judged.filter(isWrong).length} of ${judged.length} listed traces are misclassified` : "";
    mark();
  };

  const useFormula = (index: number): void => {
    formula = index;
    list();
    if (!menu) return;
    menu.selectedIndex = index;
    const [asText, asLatex] = [...root.querySelectorAll<HTMLElement>(".controls [data-copy]")];
    [asText.dataset.copy, asLatex.dataset.copy] = [formulas[index].text, formulas[index].latex];
  };

  const restore = (): void => {
    const address = new URLSearchParams(location.hash.slice(1));
    const text = address.get(formulaKey);
    // Two learners may give one formula.
    const index = formulas[formula]?.text === text ? formula : formulas.findIndex((each) => each.text === text);
    useFormula(Math.max(0, index));
    const name = address.get(traceKey);
    const named = traces.find((trace) => (trace.key ?? trace.name) === name);
    [current, objects] = [named ?? ordered()[0], new URLSearchParams((menu && address.get(objectsKey)) || "")];
    show();
    const missing =
      name !== null && !named ? `the trace ${name}` : menu && text !== null && index < 0 && `the formula ${text}`;
    if (missing) part(".detail").prepend(make("p", { class: "missing" }, `This page does not hold ${missing}.`));
    if ([...address.keys()].at(-1) === traceKey) requestAnimationFrame(() => root.scrollIntoView());
  };

  menu?.addEventListener("change", () => {
    useFormula(menu.selectedIndex);
    pick(current);
    save("pushState");
  });
  search.addEventListener("input", list);
  box.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 }[event.key];
    const found = [...options.keys()];
    if (!move || found.length === 0) return;
    event.preventDefault();
    pick(found[Math.max(0, Math.min(found.length - 1, found.indexOf(current) + move))]);
  });
  // A key that is held down would write the address more often than browsers allow.
  box.addEventListener("keyup", ({ key }) => /^(Arrow|Page|Home|End)/.test(key) && save("pushState"));
  window.addEventListener("hashchange", restore);
  // On Back, a browser may set the controls without an event of their own.
  window.addEventListener("pageshow", ({ persisted }) => persisted && restore());
  if (current) restore();
};
