export { toEnglish } from "./english.ts";
export { printFormula } from "./print.ts";
