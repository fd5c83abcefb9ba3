import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { homeFolder } from "../../home/folder.js";
import type { Service } from "./service.js";

// What each service runs, so that nothing has to read it back out of a unit or a property list.

export const recordsFolder = (): string => join(homeFolder(), "services");
const recordOf = (name: string): string => join(recordsFolder(), `${name}.json`);

export function installedServices(): Service[] {
  const files = existsSync(recordsFolder()) ? readdirSync(recordsFolder()).sort() : [];
  return files
    .filter((file) => file.endsWith(".json"))
    .map((file) => JSON.parse(readFileSync(join(recordsFolder(), file), "utf8")));
}

export function recordService(service: Service): void {
  mkdirSync(recordsFolder(), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(recordOf(service.name), `${JSON.stringify(service)}\n`, { mode: 0o600 });
}

export function forgetService(name: string): void {
  rmSync(recordOf(name), { force: true });
}
