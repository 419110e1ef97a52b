import { join } from "node:path";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { loadData } from "../../src/data/load.ts";
import type { ReadOptions } from "../../src/data/options.ts";
import { scratch } from "../support/cli.ts";
import { asCsv, asJsonLines, asParquet, FORMATS, grid, load, noise, npz, plain } from "./support.ts";

const folder = (files: Parameters<typeof scratch>[0], options?: ReadOptions) => loadData(scratch(files), options);
const lengths = async (reading: ReturnType<typeof load>) => (await reading).train.map(({ length }) => length);
const RUN = "t,x\n0,1\n0.5,3\n";

describe.each(FORMATS)("in %s", (name, write) => {
  test("a table without ids is one run", async () => {
    const rows = [5, 3, 4].map((x, t) => ({ t: t / 2, x }));
    expect(plain(await load(name, write(rows)))).toEqual({ [name]: { times: [0, 0.5, 1], signals: [["x", 5, 3, 4]] } });
  });

  test("flags end episodes, unless one stays raised to the end", async () => {
    const flagged = (...done: number[]) => load(name, write(done.map((flag, i) => ({ x: noise(i), done: flag }))));
    expect(await lengths(flagged(0, 1, 1, 0, 0, 1, 0))).toEqual([2, 1, 3, 1]);
    expect(await lengths(flagged(0, 0, 1, 1))).toEqual([4]);
    expect([...(await flagged(0, 1, 0)).vocabulary.signals.keys()]).toEqual(["x"]);
  });

  test("an outcome that turns true labels its trace, and one that falls back is refused", async () => {
    const outcomes = (...won: number[]) =>
      load(name, write(won.map((flag, i) => ({ episode: i >> 2, x: noise(i), won: flag }))), { labelColumn: "won" });
    expect((await outcomes(0, 0, 1, 1, 0, 0, 0, 0)).train.map(({ label }) => label)).toEqual(["1", "0"]);
    await expect(outcomes(0, 1, 0, 0)).rejects.toThrow("--label-formula, such as 'F (won = 1)'");
  });
});

describe("folders", () => {
  test("a folder for each label, in natural order, without the index beside them", async () => {
    const { train } = await folder({
      "up/r10.csv": RUN,
      "up/r2.csv": RUN,
      "down/a.jsonl": '{"t":0,"x":2}',
      "index.csv": "a\n1",
    });
    expect(train.map(({ name, label }) => [name, label])).toEqual([
      ["down/a.jsonl", "down"],
      ["up/r2.csv", "up"],
      ["up/r10.csv", "up"],
    ]);
  });

  test("train/ and test/ are the parts, and files may hold several traces", async () => {
    const { train, test } = await folder({
      "train/up/a.csv": "run,x\n0,1\n1,2\n",
      "train/down/a.csv": "run,x\n0,1\n",
      "test/b.csv": "x\n4\n",
    });
    expect([train, test].map((part) => part?.map(({ name }) => name))).toEqual([
      ["down/a.csv/0", "up/a.csv/0", "up/a.csv/1"],
      ["b.csv"],
    ]);
  });

  test("a fault names its file and line", async () => {
    await expect(folder({ "up/a.csv": RUN, "up/b.csv": "t,x\n0,1\n1,oops\n" })).rejects.toThrow(/b\.csv:3: .*"oops"/);
    await expect(folder({ "up/a.csv": RUN, "up/b.csv": "t,y\n0,1\n" })).rejects.toThrow(/b\.csv:2: .*no value of "x"/);
    await expect(folder({ "A/A_TRAIN.tsv": "1\t2", "B/B_TRAIN.tsv": "1\t2" })).rejects.toThrow("whole data sets");
  });

  test("ROS times are nanoseconds, and headers are no signals", async () => {
    const rows = [0, 1, 2].map(
      (i) => `${1700000000123456789n + BigInt(i * 33e6)},${7 + 2 * i},17000000001${i}0000000,,${i % 2}.5`,
    );
    const dataset = await load(
      "a.csv",
      ["%time,field.header.seq,field.header.stamp,field.header.frame_id,field.x", ...rows].join("\n"),
    );
    expect(plain(dataset)["a.csv"]).toEqual({ times: [0, 0.033, 0.066], signals: [["field.x", 0.5, 1.5, 0.5]] });
  });

  test("a LeRobot data set is its chunks together", async () => {
    const episode = (episode_index: number) =>
      asParquet(
        [0, 1, 2].map((i) => ({
          "observation.state": [noise(i), i % 2],
          episode_index,
          frame_index: i,
          timestamp: Math.fround(i / 10),
          "next.success": i === 2 && episode_index > 0,
        })),
      );
    const files = {
      "meta/episodes.jsonl": "{}",
      "data/chunk-000/e0.parquet": episode(0),
      "data/chunk-000/e1.parquet": episode(1),
    };
    const { train, vocabulary } = await folder(files, { labelColumn: "next.success" });
    expect(train.map(({ name, label, times = [] }) => [name, label, ...times])).toEqual([
      ["0", "false", 0, 0.1, 0.2],
      ["1", "true", 0, 0.1, 0.2],
    ]);
    expect([...vocabulary.signals.keys()]).toEqual(["observation.state[0]", "observation.state[1]"]);
  });
});

describe("the time-series archives", () => {
  const TWO = { 0: { label: "1", signals: [["x", 0.5, 0.5, 2]] }, 1: { label: "2", signals: [["x", 3]] } };

  test.each([
    ["A_TRAIN.tsv", "1\t0.5\tNaN\t2\n2\t3\tNaN\tNaN\n"],
    ["A_TRAIN.tsv", "1\t0,5\t\t2\n2\t3\n"],
    ["A_TRAIN.tsv", "Gestures, 2026\n\n1\t0.5\t\t2\n2\t3\n"],
    ["A_TRAIN.csv", "Gestures,,,\n1,0.5,,2\n2,3,,\n"],
    ["A_TRAIN.txt", "Gestures 2026\nlabel 0 1 2\n1 0.5 NaN 2\n2 3\n"],
    ["A_TRAIN", "1,0.5,NaN,2\r\n2,3\r\n"],
    ["A_TRAIN.txt", "  1.0000000e+00  5.0e-01  NaN  2\n  2.0000000e+00  3\n"],
    ["A.ts", "# Note\n@problemName A\n@missing true\n@CLASSLABEL TRUE 1 2\n@data\n0.5,?,2:1\n3:2\n"],
  ])("%s", async (name, text) => expect(plain(await load(name, text))).toEqual(TWO));

  test("a folder with a _TRAIN and a _TEST file is both parts", async () => {
    const { train, test } = await folder({
      "A_TRAIN.tsv": "1\t2\n-1\t3",
      "A_TEST.tsv": "1\t4",
      "A_TRAIN.arff": "",
      "A.txt": "Notes",
    });
    expect([train.length, test?.length]).toEqual([2, 1]);
  });

  test("a bad value does not make the first row a header", () =>
    expect(load("A_TRAIN.tsv", "1\t0.5\toops\t2\n2\t3\t4\t5\n")).rejects.toThrow(/:1: .*"oops"/));

  test("without a header or such a name, the axes are not guessed", async () => {
    await expect(load("a.csv", "1,2,7\n2,5,3\n")).rejects.toThrow("--first-axis steps");
    expect(await lengths(load("a.csv", "1,2,7\n2,5,3\n", { firstAxis: "episodes" }))).toEqual([2, 2]);
    expect((await load("a.csv", "1,2,7\n2,5,3\n", { firstAxis: "steps" })).vocabulary.signals.size).toBe(3);
  });

  test("signals with time stamps of their own share the steps of a trace", async () => {
    const at = (second: number, value: number) => `(2026-01-01 00:00:0${second},${value})`;
    const text = `@timeStamps true\n@classLabel true a\n@data\n${at(0, 1)},${at(4, 2)}:${at(0, 7)},${at(1, 6)}:a`;
    const { times = [], signals } = plain(await load("a.ts", text))[0];
    expect([times.map((time) => time - times[0]), signals]).toEqual([
      [0, 1, 4],
      [
        ["x[0]", 1, 1, 2],
        ["x[1]", 7, 6, 6],
      ],
    ]);
  });

  test("a target can give labels", async () => {
    const { train } = await load("a.ts", "@targetLabel true\n@data\n1,2:0.4\n3,1:0.9", {
      labelFormula: "target > 0.5",
    });
    expect(train.map(({ label }) => label)).toEqual(["negative", "positive"]);
  });

  test.each([
    ["export const x = 1;", /:1: expected a tag/],
    ["@classLabel true a\n@data\n1,2:a\n1,2", /:4: .*none of the labels/],
    ["@data\n1:2\n1", /:3: this line has 1 signals/],
    ["@data\n1,x", /:2: .*"x"/],
  ])("refuses %j", (text, message) => expect(load("a.ts", text)).rejects.toThrow(message));
});

describe("rollouts", () => {
  const steps = (value: (step: number, environment: number) => unknown) =>
    grid([12], (step) => [0, 1].map((i) => value(step, i)));
  const obs = steps((step, environment) => [noise(step) + 9 * environment]);
  const dones = steps((step, environment) => Number(step === 3 + environment));

  test("environments side by side are recognised, and the other order is asked for", async () => {
    expect(await lengths(load("a.npz", npz({ obs, dones })))).toEqual([4, 8, 5, 7]);
    const turned = (array: unknown[][]) => [0, 1].map((i) => array.map((row) => row[i]));
    const archive = npz({ obs: turned(obs), dones: turned(dones) });
    await expect(load("a.npz", archive)).rejects.toThrow("environments for");
    expect(await lengths(load("a.npz", archive, { firstAxis: "environments" }))).toEqual([4, 8, 5, 7]);
  });

  test("two axes with a label for each row may be traces", async () => {
    const archive = npz({
      obs: [
        [1, 5, 2],
        [4, 3, 9],
      ],
      label: [0, 1],
    });
    await expect(load("a.npz", archive)).rejects.toThrow("--first-axis");
    expect(await lengths(load("a.npz", archive, { firstAxis: "episodes" }))).toEqual([3, 3]);
  });

  test("the last action of an episode holds, in every format", async () => {
    const episodes = [
      { obs: [1, 5, 2], rewards: [3, 4] },
      { obs: [7, 6], rewards: [8] },
    ];
    const groups = episodes.flatMap((episode, i) =>
      Object.entries(episode).map(([key, list]) => [`episode_${i}/${key}`, list]),
    );
    for (const [name, content] of [
      ["a.jsonl", asJsonLines(episodes)],
      ["a.parquet", asParquet(episodes)],
      ["a.npz", npz(Object.fromEntries(groups))],
      ["a.npz", npz({ obs: [1, 5, 2, 7, 6], rewards: [3, 4, 8], lengths: [2, 1] })],
    ] as const) {
      const traces = Object.values(plain(await load(name, content, { signals: ["rewards", "obs"] })));
      expect(traces.map(({ signals }) => signals[0])).toEqual([
        ["rewards", 3, 4, 4],
        ["rewards", 8, 8],
      ]);
    }
  });

  test("lines with a vector and a flag are steps", async () => {
    const lines = [false, true, false].map((done, i) => ({ obs: [noise(i), 1], done }));
    expect(await lengths(load("a.jsonl", asJsonLines(lines)))).toEqual([2, 1]);
  });
});

test("Parquet's dates are times, across groups of rows", async () => {
  const columnData = [
    { name: "timestamp", data: [0, 1500, 2000].map((ms) => new Date(1.7e12 + ms)) },
    { name: "x", data: [1.5, null, 3] },
  ];
  const { times = [], signals } = plain(
    await load("a.parquet", new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 2 }))),
  )["a.parquet"];
  expect([times.map((time) => time - 1.7e9), signals]).toEqual([[0, 1.5, 2], [["x", 1.5, 1.5, 3]]]);
  await expect(load("a.parquet", asCsv([{ x: 1 }]))).rejects.toThrow("not a readable Parquet file");
});

test.each([
  ["a.hdf5", "h5py.File("],
  ["a.mcap", "mcap.reader"],
  ["a.mat", "scipy.io.loadmat("],
  ['a"b.pkl', 'a\\"b.pkl")'],
])("%s is refused with a line of Python", async (name, part) => {
  await expect(load(name, "")).rejects.toThrow(part);
  await expect(loadData(join(scratch({ [`data/${name}`]: "" })))).rejects.toThrow(part);
});
