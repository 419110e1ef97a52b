import { describe, expect, test } from "vitest";
import { load, plain } from "./support.ts";

const ROWS = ["trace,label,t,x,on", "a,1,0,1.5,1", "a,1,0.5,-2,0", "b,-1,0,1250.5,0", "b,-1,0.5,0,1"];
const CLEAN = `${ROWS.join("\n")}\n`;
const EXPECTED = {
  a: {
    label: "1",
    score: 1,
    times: [0, 0.5],
    signals: [
      ["x", 1.5, -2],
      ["on", 1, 0],
    ],
  },
  b: {
    label: "-1",
    score: -1,
    times: [0, 0.5],
    signals: [
      ["x", 1250.5, 0],
      ["on", 0, 1],
    ],
  },
};
const rows = (...order: number[]) => order.map((i) => ROWS[i]).join("\n");

describe("the same table", () => {
  test.each<[string, string | Uint8Array]>([
    ["clean", CLEAN],
    ["with CRLF and a BOM", `\ufeff${ROWS.join("\r\n")}`],
    ["with CR alone", ROWS.join("\r")],
    ["as UTF-16 with tabs", Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
    ["with semicolons and decimal commas", CLEAN.replaceAll(",", ";").replaceAll(".", ",").replace("1250", "1.250")],
    ["with quoted decimal commas", CLEAN.replace(/(\d+)\.5/g, '"$1,5"')],
    ["with thousands separators", CLEAN.replace("1250.5", '"1,250.5"')],
    ["with a pandas index", ROWS.map((row, i) => `${i ? i - 1 : ""},${row}`).join("\n")],
    ["with an index saved twice", ROWS.map((row, i) => `${i ? `${i},${i}` : ",Unnamed: 0"},${row}`).join("\n")],
    ["under a title", `"Runs, by trace",,,,\n,,,,\n${CLEAN}`],
    ["under NumPy's header", `# ${CLEAN}`],
    ["with blank rows, a comment and a second header", `${rows(0, 1, 2)}\n,,,,\n\n# more\n${rows(0, 3, 4)}`],
    ["interleaved and unsorted", rows(0, 2, 4, 3, 1)],
    ["with labels as floats", CLEAN.replace(/,(-?1),0/g, ",$1.0,0")],
    ["with a label on the first row only", CLEAN.replace(/,-?1,0\.5/g, ",,0.5")],
    ["with TRUE and FALSE", CLEAN.replace(/,1$/gm, ",TRUE").replace(/,0$/gm, ",False")],
    ["with other usual names", CLEAN.replace("trace,label,t", "Episode, Class ,Time")],
    ["with durations", CLEAN.replace(/1,(0|0\.5),/g, "1,0 days 00:00:0$1,")],
    ["with empty columns at the end", CLEAN.replaceAll("\n", ",,\n")],
  ])("%s", async (_, content) => {
    expect(plain(await load("runs.csv", content))).toEqual(EXPECTED);
  });
});

test.each([
  ["a word that may name a role", "tool,result\nread,ok\nrun,ok\nread,fail", ["tool", "result"]],
  ["an index of dates without a name", ",x,y\n2026-01-01,1,7\n2026-01-02,5,3\n2026-01-03,2,4", ["x", "y"]],
  ["other separators in its cells", "x,path\n1,3;4;5;6;7\n5,a\n2,a", ["x", "path"]],
  ["a title of the same width", "Calls, March\ncase,tool\na,read\na,edit\na,read", ["tool"]],
])("the header is found in spite of %s", async (_, content, columns) => {
  const { train, reading } = await load("runs.csv", content);
  expect([train[0].length, reading?.sources.map(({ column }) => column)]).toEqual([3, columns]);
});

test.each(["wait\nand see", "[ERROR]"])("%j may be the value of a category", async (value) => {
  const { train } = await load("runs.csv", `x,mode\n1,go\n5,"${value}"\n2,go`);
  expect(train[0].relations.state.get(`mode=${JSON.stringify(value)}`)).toEqual([{ args: [], spans: [1, 2] }]);
});

test("lines with a vector and one action are steps, not traces", async () => {
  const { train } = await load("run.jsonl", '{"obs": [1, 5], "action": 0}\n{"obs": [3, 2], "action": 1}');
  expect(train.map(({ signals }) => [...(signals?.get("obs[0]") ?? [])])).toEqual([[1, 3]]);
});

test("a label is the same however its accents are stored", async () => {
  const { train } = await load("runs.csv", "trace,label,x\na,caf\u00e9,1\nb,cafe\u0301,2");
  expect(train.map(({ label }) => label)).toEqual(["caf\u00e9", "caf\u00e9"]);
});

test("a date in a local spelling is refused with the spelling that is read", () =>
  expect(load("runs.csv", "time,x\n01/02/2026,1")).rejects.toThrow(/:2: .*"01\/02\/2026".*2026-03-31/));

test("a column of remarks is left out with a warning", async () => {
  const dataset = await load(
    "runs.csv",
    ROWS.map((row, i) => `${row},${["note", "", '"a,\nb"', "ok", ""][i]}`).join("\n"),
  );
  expect(plain(dataset)).toEqual(EXPECTED);
  expect(dataset.warnings).toEqual([expect.stringContaining('"note"')]);
});

test("options name the columns and choose the signals", async () => {
  const options = { traceColumn: "a", labelColumn: "b", timeColumn: "c", signals: ["score"], signalNames: ["points"] };
  const dataset = await load("runs.csv", "a,b,c,score,t\n7,win,2,5,0\n7,win,4,6,0\n", options);
  expect(plain(dataset)).toEqual({ 7: { label: "win", times: [2, 4], signals: [["points", 5, 6]] } });
});

test("scores serve where labels do not differ, labels may be absent, and awkward names are signals", async () => {
  expect((await load("a.csv", "trace,label,score,x\n0,1,-2.5,1\n")).train[0].score).toBe(-2.5);
  const bare = await load("b.csv", "trace,__proto__,T\n0,1,9\n0,2,8\n", { labelColumn: "won", optionalLabels: true });
  expect(plain(bare)).toEqual({
    0: {
      signals: [
        ["__proto__", 1, 2],
        ["T", 9, 8],
      ],
    },
  });
});

test("rows keep their numbers and values across blocks", async () => {
  const many = Array.from({ length: 20_000 }, (_, i) => `"run\r\n${i >> 8}",1,${i}\r\n`).join("");
  const { train } = await load("long.csv", `trace,label,x\r\n${many}`);
  expect(train.flatMap(({ signals }) => [...(signals?.get("x") ?? [])])).toEqual([...Array(20_000).keys()]);
  await expect(load("long.csv", `trace,label,x\r\n${many}z,1,?`)).rejects.toThrow(":40002: ");
});

test.each<[string, string | Uint8Array, RegExp]>([
  ["a trace without any value", CLEAN.replace(/1250.5,0\n(.*),0,1/, ",0\n$1,,1"), /:4: trace "b" has no value of "x"/],
  ["a row that is cut off", `${CLEAN}b,-1,1,7\n`, /:6: this row has 4 cells/],
  ["a word in the first row", CLEAN.replace("1.5", "oops"), /:2: .*"x".*"oops"/],
  ["a word in the last row", CLEAN.replace("0.5,0,1", "0.5,oops,1"), /:5: .*"x".*"oops"/],
  ["infinity", CLEAN.replace("-2", "inf"), /:3: .*not a finite number/],
  ["nothing but an empty column", "trace,y\n0,\n0,\n", /no column of signal values; "y" is left out \(empty/],
  ["numbers with units", "trace,x\n0,1.5 m\n0,2 m\n", /:2: .*"1.5 m".*--categories/],
  ["two labels", CLEAN.replace("a,1,0.5", "a,-1,0.5"), /:3: trace "a" has two labels/],
  ["a repeated time", CLEAN.replace("a,1,0.5", "a,1,0"), /:3: .*time 0, on line 2/],
  ["too many cells", CLEAN.replace("1.5", "1,5"), /:2: this row has 6 cells/],
  ["no trace name", CLEAN.replace("\nb", "\n"), /:4: .*which trace/],
  ["a comma of unclear meaning", 'trace,x\n0,"1,250"\n', /:2: .*decimals or thousands/],
  ["both decimal marks", "trace;x\n0;1.250\n0;2,5\n", /:3: .*line 2 has a point/],
  ["a row of totals", `${CLEAN}Total,0,1,1250,2\n`, /:6: .*summary/],
  ["an open quotation", `${CLEAN}"c,1,0,1,1\n`, /:6: .*never closed/],
  ["a repeated column", "trace,x,x\n0,1,2\n", /:1: two columns are named "x"/],
  ["several runs with no trace column", "flight,t,y\n1,0,2\n2,0,3\n", /--trace-column/],
  ["no rows", `${ROWS[0]}\n`, /no traces/],
  ["another encoding", Buffer.from("trace,°C\n0,1\n", "latin1"), /not UTF-8/],
])("refuses %s", async (_, content, message) => {
  await expect(load("runs.csv", content)).rejects.toThrow(message);
});

test("suggests the column that an option nearly names", async () => {
  await expect(load("runs.csv", CLEAN, { labelColumn: "lable" })).rejects.toThrow(/label column "lable".*label/);
});
