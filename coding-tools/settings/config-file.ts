import { existsSync, mkdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { LocalError } from "../../domain/local-error.js";
import type { Launch } from "./launch.js";

/** A file of a coding tool, with how our entries go in and out. */
export interface ConfigFile {
  path: string;
  add: (text: string, launch: Launch) => string;
  remove: (text: string) => string;
}

/** A change to one file. `edit` gets its text without a BOM, empty if there is no file, and throws if it is unsound. */
export interface FileEdit {
  path: string;
  edit: (text: string) => string;
}

export interface Outcome {
  path: string;
  changed: boolean;
}

/** Works out every change before writing any, so that one unsound file leaves all of them as they were. */
export function applyEdits(edits: FileEdit[]): Outcome[] {
  const planned = [...new Set(edits.map(({ path }) => path))].map((path) => {
    try {
      const { bom, text: before } = readConfigText(path);
      const after = edits.filter((other) => other.path === path).reduce((text, { edit }) => edit(text), before);
      return { path, text: after && bom + after, changed: after !== before };
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      throw new LocalError(
        "config_unreadable",
        `Cannot edit ${path}: ${cause}. Nothing was changed. Mend it and try again.`,
      );
    }
  });
  for (const { path, text } of planned.filter(({ changed }) => changed)) save(path, text);
  return planned.map(({ path, changed }) => ({ path, changed }));
}

/** A file that is left empty goes, unless it is a link. */
function save(path: string, text: string): void {
  const target = linkTarget(path);
  if (text === "" && target === path) {
    rmSync(path);
    return;
  }
  mkdirSync(dirname(target), { recursive: true });
  // A file keeps its mode and owner. A new one is private, since the tool may put credentials there later.
  writeFileAtomic.sync(target, text, existsSync(target) ? {} : { mode: 0o600 });
}

/** Empty if there is no such file. */
export function readConfigText(path: string): { bom: string; text: string } {
  const [, bom = "", text = ""] = /^(\ufeff?)(.*)$/s.exec(readText(path)) ?? [];
  return { bom, text };
}

export function lineEnd(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

function readText(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw error instanceof TypeError ? new Error("it is not UTF-8 text") : error;
  }
}

/** A link stays a link, also when the file it names does not exist yet. */
function linkTarget(path: string): string {
  try {
    return linkTarget(resolve(realpathSync(dirname(path)), readlinkSync(path)));
  } catch {
    return path;
  }
}
