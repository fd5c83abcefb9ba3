import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { isSecretPath, pathsInPatch } from "../../domain/paths.js";

const MOST_FOLDERS = 200;
const MOST_FILES = 100;
const MOST_FILE_BYTES = 256 * 1024;
const MOST_LINES = 50_000;
/** A shorter line, such as a brace, is in every log. */
const TELLING_LENGTH = 8;
const NOT_SEARCHED = new Set([".git", "node_modules", ".venv", "venv", "vendor", "target"]);
const LEFT_OUT = "[left out: from a file that holds credentials]";
const HUNK_LINE = /^(?:[-+ \\]|@@|index |(?:new|deleted) file )/;

/**
 * Takes the contents of files such as `.env` out of a log. A command can print them in any way, so their lines are known
 * by sight: from the files nearest the top of the run's folder, and from the header of a diff.
 */
export class DeniedContents {
  /** The lines, by how they end, since a search or a diff puts something before them. */
  private readonly lines = new Map<string, Set<string>>();
  private count = 0;
  private isInDiff = false;

  constructor(private readonly folder: string) {}

  /** Adds what the files hold now. */
  async learn(): Promise<void> {
    const folders = [""];
    const files: string[] = [];
    for (let index = 0; index < Math.min(folders.length, MOST_FOLDERS); index++) {
      const parent = folders[index] ?? "";
      for (const entry of await readdir(join(this.folder, parent), { withFileTypes: true }).catch(() => [])) {
        const path = join(parent, entry.name);
        if (!entry.isDirectory()) files.push(path);
        else if (!NOT_SEARCHED.has(entry.name)) folders.push(path);
      }
    }
    for (const path of files.filter(isSecretPath).slice(0, MOST_FILES))
      await this.read(join(this.folder, path)).catch(() => undefined);
  }

  /** For one stretch of the log after another. */
  without(text: string): string {
    const lines = text.split("\n").map((line) => (this.isDenied(line) ? LEFT_OUT : line));
    return lines.filter((line, index) => line !== LEFT_OUT || lines[index - 1] !== LEFT_OUT).join("\n");
  }

  private isDenied(line: string): boolean {
    const plain = line.trim();
    if (plain.startsWith("diff --git ")) {
      this.isInDiff = pathsInPatch(plain).some(isSecretPath);
      return false;
    }
    if (plain === "") return false;
    this.isInDiff &&= HUNK_LINE.test(line);
    if (this.isInDiff) return true;
    for (const known of this.lines.get(plain.slice(-TELLING_LENGTH)) ?? []) if (plain.endsWith(known)) return true;
    return false;
  }

  private async read(path: string): Promise<void> {
    const file = await stat(path);
    if (!file.isFile() || file.size > MOST_FILE_BYTES) return;
    for (const line of (await readFile(path, "utf8")).split("\n").map((line) => line.trim())) {
      const ending = line.slice(-TELLING_LENGTH);
      const alike = this.lines.get(ending) ?? new Set();
      // A key's last line is what tells the server where another key ends.
      if (ending.length < TELLING_LENGTH || !/\w/.test(line) || line.startsWith("-----") || alike.has(line)) continue;
      if (this.count++ < MOST_LINES) this.lines.set(ending, alike.add(line));
    }
  }
}
