import { checkShape } from "../../result/read-result.ts";
import type { Entry } from "../../result/result.ts";
import { resultSchemas } from "../../result/result-schema.ts";
import type { SavedNetwork } from "../../search/network.ts";
import { percent } from "../figures.ts";
import { html, type Markup } from "./markup.ts";
import { figures, type HeatCell, heatTable } from "./parts.ts";

function checkedNetwork({ network }: Entry): SavedNetwork | undefined {
  if (network === undefined) return undefined;
  const { z } = resultSchemas();
  const matrix = z.array(z.array(z.number()));
  const figures = { trainAccuracy: z.number(), testAccuracy: z.number().optional() };
  checkShape(z.object({ ...figures, literals: z.array(z.string()), eventually: matrix, always: matrix }), network, [
    "network",
  ]);
  return network as SavedNetwork;
}

/** The clauses and literals that pruning left in TLNet's two matrices; nothing for other engines. */
export function weightsCard(entry: Entry | null, title: string): Markup {
  const network = entry && checkedNetwork(entry);
  if (!network) return html``;
  const { literals, eventually, always, trainAccuracy, testAccuracy } = network;
  const isUsed = (weight: number): boolean => weight > 0;
  const columns = [...literals.keys()].filter((column) =>
    [...eventually, ...always].some((row) => isUsed(row[column])),
  );
  const clauses = (operator: string, matrix: readonly (readonly number[])[]): [string, HeatCell[]][] =>
    matrix
      .filter((row) => row.some(isUsed))
      .map((row, index) => [
        `${operator}, clause ${index + 1}`,
        columns.map((column) => ({ text: isUsed(row[column]) ? row[column].toFixed(2) : "", heat: row[column] })),
      ]);
  return html`<div class="card weights">
    <h3>${title}</h3>
    ${heatTable(
      "",
      columns.map((column) => literals[column]),
      [...clauses("F", eventually), ...clauses("G", always)],
    )}
    <p class="note">A row is a disjunction, and the rows under one operator are joined by “and”.</p>
    ${figures([
      ["network, training", percent(trainAccuracy)],
      ["network, test", testAccuracy === undefined ? undefined : percent(testAccuracy)],
    ])}
  </div>`;
}
