import type { Entry } from "../../result/result.ts";
import { toLatex } from "../../syntax/export/latex.ts";
import { parseFormula } from "../../syntax/parse.ts";
import { type Content, html, type Markup } from "./markup.ts";

/** Long tables keep their buttons out of the tab order where the explorer offers the same formulas. */
export function copyButtons(formula: string, isTabStop = true): Markup {
  const latex = toLatex(parseFormula(formula, undefined, { file: "the model's formula" }));
  const button = (name: string, text: string): Markup =>
    html`<button type="button" data-copy="${text}" tabindex="${isTabStop ? 0 : -1}">${name}</button>`;
  return html`<span class="copy">${button("Copy", formula)}${button("Copy LaTeX", latex)}<output></output></span>`;
}

export function formulaBlock({ formula, english }: Pick<Entry, "formula" | "english">, isTabStop = true): Markup {
  return html`<div class="written"><div><code class="formula">${formula}</code><div class="english">${english}</div></div>
    ${copyButtons(formula, isTabStop)}</div>`;
}

/** Of a section that sets one of several labels against the rest. */
export function labelHeading(label?: string): Content {
  return label !== undefined && html`<h2><small>Label</small> ${label} <small>against the other labels</small></h2>`;
}

/** Figures with their captions. Those that are absent are left out. */
export function figures(pairs: readonly (readonly [caption: string, value: Content])[]): Markup {
  const given = pairs.filter(([, value]) => value !== undefined);
  return html`<dl class="figures">${given.map(([caption, value]) => html`<div><dt>${caption}</dt><dd>${value}</dd></div>`)}</dl>`;
}

export interface HeatCell {
  readonly text: string;
  /** From 0 to 1. */
  readonly heat: number;
  readonly isBad?: boolean;
}

export function heatCell({ text, heat, isBad }: HeatCell): Markup {
  return html`<td style="background:color-mix(in srgb, var(--${isBad ? "bad" : "train"}) ${Math.round(45 * heat)}%, var(--faint))">${text}</td>`;
}

export function heatTable(
  corner: string,
  columns: readonly string[],
  rows: readonly (readonly [title: string, cells: readonly HeatCell[]])[],
): Markup {
  return html`<div class="scroll"><table class="heat">
    <tr><th>${corner}</th>${columns.map((column) => html`<th>${column}</th>`)}</tr>
    ${rows.map(([title, cells]) => html`<tr><th>${title}</th>${cells.map(heatCell)}</tr>`)}
  </table></div>`;
}
