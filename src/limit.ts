import { InputError, type Place } from "./errors.ts";

export function checkLimit(count: number, limit: number, what: string, place: Place): void {
  if (count > limit) throw new InputError(`more than ${limit.toLocaleString("en")} ${what}, which is the limit`, place);
}
