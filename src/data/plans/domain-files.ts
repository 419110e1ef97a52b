import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { entryNamed, isFolder, type Listing, listFolder } from "../folder.ts";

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

/** A problem's own domain, or the domain.pddl of a task folder, from the folder itself or from a part or problem in it. */
export function domainFileNear(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const folder = isFolder(path) ? resolve(path) : dirname(resolve(path));
  const inFolder = (each: string): string | undefined => entryNamed(listFolder(each), "files", "domain.pddl");
  return (isFolder(path) ? inFolder(folder) : ownDomainFile(listFolder(folder), path)) ?? inFolder(dirname(folder));
}
