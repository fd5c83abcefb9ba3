import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ConstellationClient } from "../../client/index.js";
import { ConstellationError } from "../../domain/errors.js";
import { LocalError } from "../../domain/local-error.js";
import { applyBundle } from "../../git/apply/index.js";
import { git } from "../../git/run.js";
import { collectBundle } from "../../git/share/collect.js";
import { globFor } from "../../git/share/omissions.js";

export interface ReplayOptions {
  /** Hands each change over uncommitted. */
  uncommitted?: boolean;
  /** Only the newest so many commits. */
  last?: number;
  /** How many first parents back each hand-over starts. */
  span?: number;
}

export interface Replayed {
  commit: string;
  /**
   * - `same`: the receiver has the sender's tree, and the sender's very commit unless its message was redacted.
   * - `refused`: share or apply refused, and after its advice was followed only the files that it named differ.
   * - `wrong`: anything else.
   */
  outcome: "same" | "refused" | "wrong";
  /** Lines that redaction changed. */
  redacted: number;
  detail: string;
}

/** Hands each commit of `repository` to a checkout that has only what came before it, and compares their trees. */
export async function* replayHistory(
  client: ConstellationClient,
  repository: string,
  options: ReplayOptions = {},
): AsyncGenerator<Replayed> {
  const folder = await mkdtemp(join(tmpdir(), "constellation-replay-"));
  const [sender, receiver] = [join(folder, "sender"), join(folder, "receiver")];
  try {
    await run(folder, "clone", "--shared", "--no-checkout", repository, sender);
    await run(folder, "init", receiver);
    const commits = await run(sender, "rev-list", "--topo-order", `--max-count=${options.last ?? -1}`, "HEAD");
    for (const commit of commits.split("\n").reverse()) {
      const earlier = await run(
        sender,
        "rev-list",
        "--first-parent",
        "--skip=1",
        `--max-count=${options.span ?? 1}`,
        commit,
      );
      const base = earlier.split("\n").at(-1) || undefined;
      const uncommitted = options.uncommitted || base === undefined;
      await run(sender, "checkout", "--force", "--detach", commit);
      if (base === undefined) await run(sender, "checkout", "--orphan", `root-${commit}`);
      else if (uncommitted) await run(sender, "reset", "--soft", base);
      await startFrom(receiver, sender, base, commit);
      yield await handOver(client, { sender, receiver, commit, base: uncommitted ? undefined : base }).catch(
        (error: Error): Replayed => {
          const isTooLarge = error instanceof ConstellationError && error.code === "too_large";
          return { commit, outcome: isTooLarge ? "refused" : "wrong", redacted: 0, detail: error.message };
        },
      );
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function startFrom(receiver: string, sender: string, base: string | undefined, commit: string): Promise<void> {
  if (base === undefined) {
    await run(receiver, "switch", "--discard-changes", "--orphan", `root-${commit}`);
  } else {
    await run(receiver, "fetch", "--no-auto-gc", "--update-shallow", sender, base);
    await run(receiver, "checkout", "--force", "--detach", base);
  }
  await run(receiver, "clean", "-ffdx");
}

interface HandOver {
  sender: string;
  receiver: string;
  commit: string;
  /** Without it, the change is uncommitted. */
  base: string | undefined;
}

async function handOver(client: ConstellationClient, { sender, receiver, commit, base }: HandOver): Promise<Replayed> {
  const refusals: string[] = [];
  const exclude: string[] = [];
  const share = async (): ReturnType<ConstellationClient["shareBundle"]> => {
    try {
      const { bundle } = await collectBundle({ title: commit, cwd: sender, base, diff: true, exclude });
      return await client.shareBundle("general", bundle);
    } catch (error) {
      const globs = error instanceof ConstellationError ? (error.facts.paths ?? []).map(globFor) : [];
      if (globs.every((glob) => exclude.includes(glob))) throw error;
      refusals.push((error as Error).message);
      exclude.push(...globs);
      return share();
    }
  };
  const shared = await share().catch((error: Error) => {
    if (!error.message.startsWith("Nothing is uncommitted")) throw error;
    if (error.message.includes("left out")) refusals.push(error.message);
  });
  const manifest = shared?.bundle;
  const applied =
    manifest &&
    (await applyBundle(client, manifest, { cwd: receiver }).catch((error) => {
      if (!(error instanceof LocalError) || error.code !== "redacted_lines") throw error;
      refusals.push(error.message);
      return applyBundle(client, manifest, { cwd: receiver, withMarkers: true });
    }));

  await run(receiver, "add", "--all", "--force");
  const ours = new Set(await entries(receiver, await run(receiver, "write-tree")));
  const theirs = new Set(await entries(sender, commit));
  const told = [...refusals, ...(manifest?.leftOut ?? []).map(({ path }) => path)].join("\n");
  const different = [...ours, ...theirs].filter((entry) => ours.has(entry) !== theirs.has(entry));
  const unnamed = different.map((entry) => entry.slice(entry.indexOf("\t") + 1)).filter((path) => !told.includes(path));
  const lines = manifest?.files.flatMap(({ redactedLines = [] }) => redactedLines) ?? [];
  const result = { commit, redacted: lines.length };
  if (unnamed.length > 0)
    return { ...result, outcome: "wrong", detail: `These differ: ${[...new Set(unnamed)].join(", ")}` };
  if (refusals.length > 0 || different.length > 0)
    return { ...result, outcome: "refused", detail: refusals.join("\n") || told };
  if (base !== undefined && applied?.commit !== commit && !lines.some(({ part }) => part === "text")) {
    return { ...result, outcome: "wrong", detail: `The commit became ${applied?.commit}` };
  }
  return { ...result, outcome: "same", detail: "" };
}

async function entries(checkout: string, tree: string): Promise<string[]> {
  return (await run(checkout, "ls-tree", "-r", "-z", tree)).split("\0").filter(Boolean);
}

async function run(folder: string, ...args: string[]): Promise<string> {
  return (await git(folder, args)).toString().trim();
}
