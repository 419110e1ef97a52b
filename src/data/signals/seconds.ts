import { numberIn } from "../decimal.ts";

const DATE_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const CLOCK_DURATION = /^(?:(\d+) days?,? )?(\d+):(\d\d):(\d\d(?:[.,]\d+)?)$/;
const ISO_DURATION = /^P(?=.*[DHMS]$)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:[.,]\d+)?)S)?)?$/;

function inSeconds(days = "0", hours = "0", minutes = "0", seconds = "0"): number {
  const rest = seconds.includes(",") ? seconds.replace(",", ".") : seconds;
  return ((numberIn(days) * 24 + numberIn(hours)) * 60 + numberIn(minutes)) * 60 + numberIn(rest);
}

/** The seconds in a duration such as `0 days 00:01:30.5` or `P0DT0H1M30.5S`. NaN for other text. */
export function secondsOfDuration(text: string): number {
  const parts = (text[0] === "P" ? ISO_DURATION : CLOCK_DURATION).exec(text);
  return parts ? inSeconds(parts[1], parts[2], parts[3], parts[4]) : Number.NaN;
}

/** Rows follow each other within a day, and parsing the day is the slow part. */
let lastDay = { date: "", zone: "", start: Number.NaN };

/** The seconds since 1970 of an ISO date and time. NaN for other text. */
export function secondsOfDate(text: string): number {
  const parts = DATE_TIME.exec(text);
  if (!parts) return Number.NaN;
  const [date, zone = "Z"] = [parts[1], parts[5]];
  if (date !== lastDay.date || zone !== lastDay.zone) {
    lastDay = { date, zone, start: Date.parse(`${date}T00:00${zone}${zone.length === 3 ? ":00" : ""}`) / 1000 };
  }
  return lastDay.start + inSeconds("0", parts[2], parts[3], parts[4]);
}
