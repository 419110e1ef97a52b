import { basename } from "node:path";
import { entryNamed, type Listing } from "../folder.ts";

const DOMAIN_FILE = /^(.*[-_]domain|domain([-_].*)?)\.pddl$/i;

export function isDomainFile(name: string): boolean {
  return DOMAIN_FILE.test(name);
}

/** The domain that lies beside a problem, by the names that the planning competitions use. */
export function ownDomainFile(listing: Listing, problemFile: string): string | undefined {
  const name = basename(problemFile).replace(/\.pddl$/i, "");
  const [number] = name.split("-");
  return [`${name}-domain`, `${name}_domain`, `domain-${name}`, `domain_${name}`, `${number}-domain`, "domain"]
    .map((each) => entryNamed(listing, "files", `${each}.pddl`))
    .find((file) => file !== undefined);
}
