import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type GitOptions, git, gitPath } from "./run.js";

/** One file's difference between two trees. Where it is missing, its mode and id are zeros. */
export interface Change {
  /** Latin-1, one character for each byte, since a name need not be UTF-8. */
  path: string;
  before: Entry;
  after: Entry;
}

export interface Entry {
  mode: string;
  id: string;
}

export const isMissing = ({ mode }: Entry): boolean => mode === "000000";
export const shownPath = (path: string): string => Buffer.from(path, "latin1").toString();

/** Input for `git update-index -z --index-info`. */
export function indexInfo(changes: Change[], side: "before" | "after"): Buffer {
  return Buffer.from(
    changes.map((change) => `${change[side].mode} ${change[side].id}\t${change.path}\0`).join(""),
    "latin1",
  );
}

/** Git with all of a checkout's history, but an index and new objects of its own. The checkout does not change. */
export class Scratch {
  readonly index: string;
  private readonly objects: string;

  private constructor(
    readonly checkout: string,
    folder: string,
    private readonly signal?: AbortSignal,
  ) {
    this.index = join(folder, "index");
    this.objects = join(folder, "objects");
  }

  static async use<Result>(
    { checkout, signal }: { checkout: string; signal?: AbortSignal },
    work: (scratch: Scratch) => Promise<Result>,
  ): Promise<Result> {
    const folder = await mkdtemp(join(tmpdir(), "constellation-"));
    try {
      const scratch = new Scratch(checkout, folder, signal);
      await mkdir(join(scratch.objects, "info"), { recursive: true });
      await writeFile(join(scratch.objects, "info", "alternates"), `${await gitPath(checkout, "objects")}\n`);
      return await work(scratch);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  run(args: string[], options: GitOptions = {}): Promise<Buffer> {
    const env = { GIT_INDEX_FILE: this.index, GIT_OBJECT_DIRECTORY: this.objects, ...options.env };
    return git(this.checkout, ["-c", "core.splitIndex=false", "-c", "index.sparse=false", ...args], {
      signal: this.signal,
      ...options,
      env,
    });
  }

  async line(args: string[], options?: GitOptions): Promise<string> {
    return (await this.run(args, options)).toString().trimEnd();
  }

  emptyTree(): Promise<string> {
    return this.line(["hash-object", "-t", "tree", "--stdin"]);
  }

  async mergeBase(first: string, second: string): Promise<string | undefined> {
    return (await this.line(["merge-base", first, second], { mayEndWith: 1 })) || undefined;
  }

  /** The contents of each named object, or undefined where there is none. */
  async read(names: string[]): Promise<(Buffer | undefined)[]> {
    if (names.length === 0) return [];
    const output = await this.run(["cat-file", "--batch"], { input: names.map((name) => `${name}\n`).join("") });
    let offset = 0;
    return names.map(() => {
      const start = output.indexOf("\n", offset) + 1;
      const size = /^[0-9a-f]+ \w+ (\d+)\n$/.exec(output.toString("latin1", offset, start))?.[1];
      offset = size === undefined ? start : start + Number(size) + 1;
      return size === undefined ? undefined : output.subarray(start, offset - 1);
    });
  }

  async changes(from: string, to: string): Promise<Change[]> {
    const output = await this.run([
      "diff-tree",
      "-r",
      "-z",
      "--no-renames",
      "--ignore-submodules=none",
      from,
      to,
      "--",
    ]);
    return Array.from(
      output.toString("latin1").matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g),
      ([, oldMode = "", newMode = "", oldId = "", newId = "", path = ""]) => ({
        path,
        before: { mode: oldMode, id: oldId },
        after: { mode: newMode, id: newId },
      }),
    );
  }

  /**
   * The tree that a commit's patch starts from: its first parent's. For a merge, that is with the files that only
   * another parent changed, so the patch holds what the merge itself did and not the other branch once more.
   */
  async startOf(parents: string[]): Promise<string> {
    const [first, ...others] = parents;
    if (first === undefined) return this.emptyTree();
    if (others.length === 0) return first;
    await this.run(["read-tree", first]);
    for (const other of others) {
      const base = (await this.mergeBase(first, other)) ?? (await this.emptyTree());
      const ours = new Set((await this.changes(base, first)).map(({ path }) => path));
      const theirs = (await this.changes(base, other)).filter(({ path }) => !ours.has(path));
      await this.run(["update-index", "-z", "--index-info"], { input: indexInfo(theirs, "after") });
    }
    return this.line(["write-tree"]);
  }

  /** Adds the new objects to the checkout's own. */
  async keepObjects(): Promise<void> {
    const files = await readdir(this.objects, { recursive: true });
    const ids = files.map((file) => file.replace(/[\\/]/, "")).filter((id) => /^[0-9a-f]{40,}$/.test(id));
    const pack = await this.run(["pack-objects", "--quiet", "--window=0", "--stdout"], {
      input: ids.map((id) => `${id}\n`).join(""),
    });
    await git(this.checkout, ["unpack-objects", "-q"], { input: pack });
  }
}
