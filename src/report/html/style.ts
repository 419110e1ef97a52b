export const STYLE = `
:root { color-scheme: light dark; --page: #f4f5f8; --card: #fff; --ink: #1b2130; --soft: #535c6e; --line: #e0e3ea;
  --faint: #eef0f4; --train: #2559c0; --test: #a85400; --good: #0b7360; --fill: #14917a; --bad: #c22536 }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151c; --card: #1b202a; --ink: #e6e9f0; --soft: #9aa3b5; --line: #2e3543; --faint: #272d3a;
    --train: #6b9dff; --test: #f2a33c; --good: #2fb79d; --fill: #22937e; --bad: #f57d88 }
}
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 1240px; padding: 24px; background: var(--page); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
code, select { font-family: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; font-size: 0.92em }
h1 { margin: 0; font-size: 22px }
h2 { margin: 32px 0 0; font-size: 19px }
h3 { margin: 0 0 12px; font-size: 15px }
h4 { display: flex; flex-wrap: wrap; gap: 10px; align-items: center; margin: 0; font-size: 14px }
small, .note, .english, .tally, .caption, dt, th, header p { color: var(--soft); font-weight: 400 }
small, .note, dt, th { font-size: 12.5px }
header p, .reason { margin: 4px 0 0 }
.note { margin: 10px 0 0 }
.card { min-width: 0; margin-top: 14px; padding: 16px 20px; background: var(--card); border: 1px solid var(--line); border-radius: 10px }
.warning { border-left: 4px solid var(--test) }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)); column-gap: 14px }
.scroll { overflow-x: auto }
.formula { display: block }
.pick { border-left: 4px solid var(--train) }
.pick .formula { font-size: 18px; font-weight: 600 }
.pick .english { margin-top: 4px; font-size: 15px }
.rules { margin: 8px 0 0; padding-left: 28px }
.rules li { margin-top: 6px }
.pick .rules .formula { font-size: 14px }
.pick .rules .english { margin: 0; font-size: 14px }
.figures { display: flex; flex-wrap: wrap; gap: 8px 36px; margin: 12px 0 0 }
.figures dd { margin: 0; font-size: 20px; font-weight: 600 }

.front { display: flex; flex-wrap: wrap; gap: 12px 28px; align-items: flex-start }
.front svg { max-width: 100% }
.entries { flex: 1 1 420px; border-collapse: collapse }
.entries th, .entries td { padding: 5px 9px; text-align: right; vertical-align: top; white-space: nowrap }
.entries td { border-top: 1px solid var(--line) }
.entries tr > :last-child { width: 100%; text-align: left; white-space: normal }
.entries .english { font-size: 12.5px }
.entries .train::before { content: "● "; color: var(--train) }
.entries .test::before { content: "● "; color: var(--test) }
.picked { background: color-mix(in srgb, var(--train) 10%, transparent) }
.heat { border-spacing: 3px; white-space: nowrap }
.heat th, .heat td { min-width: 60px; padding: 6px 10px; border-radius: 4px; text-align: center }
.heat th:first-child { text-align: right }
.heat .term { width: 100%; min-width: 320px; text-align: left; white-space: normal }
.term .english { font-size: 12.5px }
.mined .formula { font-size: 14px }
.estimate > :first-child { margin: 0 }
.doubt { font-weight: 600 }
.disagreements .scroll { max-height: 420px; white-space: nowrap }
.disagreements th, .disagreements td { padding: 2px 18px 2px 0; text-align: left }
.disagreements th { position: sticky; top: 0; background: var(--card) }
.bars { display: grid; grid-template-columns: auto 1fr auto; gap: 4px 10px; align-items: center; margin-bottom: 12px }
.bars b { text-align: right }
.bar, .bar i { display: block; height: 8px; border-radius: 4px; background: var(--faint) }
.bar i { background: var(--train) }

.terms { display: grid; grid-template-columns: auto 1fr; gap: 3px 14px; margin: 0 }
.terms dt { color: var(--ink); font-weight: 600; overflow-wrap: normal }
.terms dd { margin: 0; font-size: 12.5px }
a { color: var(--train) }
:focus-visible { outline: 2px solid var(--train); outline-offset: 1px }
.written { display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: baseline }
.written > div { flex: 1 1 260px; min-width: 0 }
.copy { position: relative; display: inline-flex; gap: 4px; white-space: nowrap }
.copy button { min-height: 24px; padding: 0 8px; border: 1px solid var(--line); border-radius: 6px; background: var(--card);
  color: var(--soft); font: inherit; font-size: 12px; cursor: pointer }
.copy button:hover { color: var(--ink); border-color: var(--soft) }
.copy output:not(:empty) { position: absolute; right: 0; bottom: 100%; padding: 0 6px; border-radius: 4px; background: var(--ink);
  color: var(--card); font-size: 12px }

.controls { display: flex; gap: 8px 14px; align-items: center; margin-bottom: 12px }
select, input { min-width: 0; max-width: 100%; padding: 6px 8px; border: 1px solid var(--soft); border-radius: 6px;
  background: var(--card); color: inherit; text-overflow: ellipsis }
input::placeholder { color: var(--soft) }
.panes { display: grid; grid-template-columns: 250px minmax(0, 1fr); gap: 20px }
.finder { display: flex; flex-direction: column; gap: 6px; min-height: 240px; max-height: 90vh }
.traces { position: relative; flex: 1 1 0; overflow-y: auto }
.traces > * { display: flex; gap: 8px; justify-content: space-between; padding: 4px 8px; border-radius: 5px; font-size: 12.5px; cursor: pointer }
.traces > :hover, .traces [aria-selected=true] { background: var(--faint) }
.traces [aria-selected=true] { box-shadow: inset 3px 0 var(--train) }
.traces > * > :first-child, .subformula code { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.badge { padding: 0 7px; border-radius: 9px; font-size: 12px; font-weight: 600; white-space: nowrap; color: var(--soft) }
h4 .badge { outline: 1px solid }
.badge.true { color: var(--good) }
.badge.wrong { background: var(--bad); color: var(--card) }
.missing { margin: 0 0 8px; color: var(--bad); font-weight: 600 }
.dispute { margin: 4px 0 0; font-weight: 600 }
.sums { width: 100%; margin-top: 8px; font-size: 13px; font-variant-numeric: tabular-nums }
.sums tr > :last-child { min-width: 240px }
.sums tr:last-child { font-weight: 700 }

.chart, .classes { display: grid; grid-template-columns: fit-content(42%) minmax(0, 1fr); gap: 4px 12px; margin-top: 12px; align-items: center }
.subformula, .legend { display: flex; flex-direction: column; min-width: 0; font-size: 13px }
.legend { max-width: 270px; padding-right: 48px }
.object { display: flex; flex-wrap: wrap; grid-column: 1 / -1; gap: 0 10px; align-items: center; color: var(--soft); font-size: 12.5px }
.object label { display: flex; gap: 6px; align-items: center; max-width: 100%; color: var(--train); white-space: nowrap }
.object select { min-height: 24px; padding: 0 4px }
.track, .axis, .signal { position: relative }
.track::before, .track::after { content: ""; position: absolute; z-index: 1; top: -2px; bottom: -2px; pointer-events: none }
.chart:is(:hover, :focus-within) .track::before { left: var(--cursor); border-left: 1px solid var(--soft) }
.decided .track::after, .near .track::after { left: var(--mark); width: max(var(--cell), 5px); transform: translateX(-50%);
  border-inline: 2px solid var(--ink) }
.near .track::after { border-inline-style: dashed }
.lane { display: block; width: 100%; height: 20px; border-radius: 3px; background: var(--faint) }
.detail path { vector-effect: non-scaling-stroke }
.holds { fill: var(--fill) }
.loop { fill: var(--soft) }
.gaps { stroke: var(--card); stroke-width: 1.5 }
.axis, .signal { font-size: 11px; color: var(--soft); white-space: nowrap }
.axis { height: 16px }
.axis span { position: absolute; transform: translateX(-50%) }
.axis span:first-child { transform: translateX(-4px) }
.caption { font-size: 11px; text-align: right }
.readout { min-height: 1.45em; margin: 8px 0 0; font-weight: 600 }
.readout + .note { margin: 0 }
.steps { position: relative; max-height: 156px; margin: 10px 0 0; padding: 0; overflow-y: auto; border: 1px solid var(--line);
  border-radius: 6px; font-size: 12.5px }
.steps li { display: flex; gap: 10px; align-items: baseline; padding: 2px 8px; cursor: pointer }
.steps li > span { flex: none; min-width: 3ch; color: var(--soft); text-align: right }
.steps b { color: var(--train) }
.steps .current { background: var(--faint) }
mark { flex: none; padding: 0 7px; border-radius: 9px; background: var(--ink); color: var(--card) }
.signal svg { display: block; width: 100%; height: 130px; border: 1px solid var(--line); border-radius: 3px }
.level { position: absolute; right: calc(100% + 5px); transform: translateY(-50%) }
.limit { font-size: 12.5px }
.met { color: var(--good) }
.broken { color: var(--bad) }
.idle, .chosen { color: var(--ink) }
.own, .positive { color: var(--train) }
.negative { color: var(--test) }
.other { color: var(--soft) }
.curve { fill: none; stroke: currentColor; stroke-width: 1.75; stroke-linejoin: round; stroke-linecap: round }
.curve:is(.other, .positive, .negative) { stroke-width: 1; opacity: 0.6 }
.curve.negative { stroke-dasharray: 2 3; opacity: 0.9 }
.guide { stroke: currentColor; stroke-dasharray: 1 3 }
.threshold { stroke: currentColor; stroke-width: 1.5; stroke-dasharray: 6 4 }
.threshold.broken { stroke-width: 2.5; stroke-dasharray: none }
.window { fill: currentColor; fill-opacity: 0.12; stroke: currentColor; stroke-opacity: 0.5 }
.window.idle { fill-opacity: 0.07 }
.both { margin-top: 18px }
.key::before { content: ""; display: inline-block; width: 18px; margin-right: 5px; border-top: 2px solid; vertical-align: middle }
.key.negative::before { border-top-style: dotted }
@media (max-width: 800px) {
  body { padding: 8px }
  .card { padding: 12px }
  .pick .formula { font-size: 15px }
  .panes, .chart, .classes, .terms { grid-template-columns: minmax(0, 1fr) }
  .controls { flex-wrap: wrap }
  .finder { min-height: 190px }
  .subformula code { white-space: normal }
  .legend { max-width: none; padding: 6px 0 0 }
  .track, .signal, .axis { margin: 0 10px 0 46px }
  .caption { text-align: left }
  .entries th, .entries td { padding: 5px 4px }
  .scorecard tr { display: flex; flex-wrap: wrap; gap: 3px; margin-bottom: 8px }
  .scorecard .heat { width: 100% }
  .scorecard .heat tr > * { flex: 1 1 0; min-width: 44px; padding: 2px; white-space: normal }
  .scorecard .heat th:first-child { flex: 0 0 44px; text-align: left }
  .scorecard .heat td.term { flex-basis: 100% }
  .scorecard th.term { display: none }
  .sums code { white-space: nowrap }
  .scroll .entries tr > :last-child { min-width: 220px }
}
`;
