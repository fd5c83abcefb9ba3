import ignore, { type Ignore } from "ignore";
import { LocalError } from "../../domain/local-error.js";
import type { LeftOut } from "../../domain/schemas/bundles.js";

/** The one reason for which a commit arrives with another tree. */
export const EXCLUDED = "excluded";

/** Decides what the sender's globs exclude, and remembers all that a bundle leaves out for whatever reason. */
export class Omissions {
  private readonly reasons = new Map<string, string>();
  private readonly rules: Ignore;

  constructor(private readonly globs: string[] = []) {
    if (globs.some((glob) => glob.trim() === "")) throw new LocalError("usage", "A glob to exclude is empty.");
    this.rules = matcher(globs);
  }

  get hasGlobs(): boolean {
    return this.globs.length > 0;
  }

  /** What stands for `path` if it is excluded: itself, or the topmost excluded folder above it, with a final slash. */
  exclusionOf(path: string): string | undefined {
    if (!this.hasGlobs || !this.rules.ignores(path)) return undefined;
    const folders = Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));
    const excluded = folders.find((folder) => this.rules.ignores(folder)) ?? path;
    this.add(excluded, EXCLUDED);
    return excluded;
  }

  add(path: string, reason: string): void {
    if (!this.reasons.has(path)) this.reasons.set(path, reason);
  }

  list(): LeftOut[] {
    return Array.from(this.reasons, ([path, reason]) => ({ path, reason }));
  }

  /** Most likely mistyped. */
  unusedGlobs(): string[] {
    const paths = [...this.reasons.keys()];
    return this.globs.filter((glob) => !glob.startsWith("!") && matcher([glob]).filter(paths).length === paths.length);
  }
}

function matcher(globs: string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(globs.map((glob) => glob.replace(/^\.\//, "/")));
}

/** The glob that excludes `path`. */
export function globFor(path: string): string {
  const escaped = path.replace(/[\\*?[\]]| $/g, "\\$&");
  return /^[-!#]/.test(path) ? `/${escaped}` : escaped;
}
