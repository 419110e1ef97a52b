export { createMonitor, type Monitor, type MonitorSetting, type Verdict } from "./monitor/monitor.ts";
export { settingOf, statesOf } from "./monitor/replay.ts";
export type { GroundFact, MonitorState } from "./monitor/sensors.ts";
