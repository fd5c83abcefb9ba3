import { chmodSync, existsSync, lstatSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { type Replayed, type ReplayOptions, replayHistory } from "../../bench/replay/history.js";
import { checkoutOf, commit, git, put } from "../support/git.js";
import { githubToken, randomStrings } from "../support/secrets.js";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false });
const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
/** More with `REPLAY_SEEDS=20`. */
const SEEDS = Array.from({ length: Number(process.env.REPLAY_SEEDS ?? 1) }, (_, index) => index + 1);

async function replay(repository: string, options: ReplayOptions) {
  const results: Replayed[] = [];
  for await (const result of replayHistory((await server.team()).owner, repository, options)) results.push(result);
  expect(results.filter(({ outcome }) => outcome === "wrong")).toEqual([]);
  return results;
}

/** Every kind of change once, in an order that the seed chooses, with a side branch that is merged. */
function generateHistory(seed: number) {
  const r = randomStrings(seed);
  const below = (limit) => r.bytes(2).readUInt16BE() % limit;
  const text = (end) =>
    Array.from({ length: 12 }, (_, index) => (index === 5 ? githubToken(seed) : r.hex(6)) + end).join("");
  const names = ["unix.txt", "dos ü.txt", "old/moved.txt"];
  const checkout = checkoutOf({
    [names[0]]: text("\n"),
    [names[1]]: text("\r\n"),
    [names[2]]: text("\n"),
    logo: r.bytes(3000),
    tool: "",
  });
  const at = (path) => join(checkout, path);
  const edit = (path, line = below(12), content = r.hex(6)) => {
    const lines = readFileSync(at(path), "utf8").split("\n");
    put(checkout, { [path]: lines.with(line, content + (path === names[1] ? "\r" : "")).join("\n") });
  };
  const changes = [
    () => edit(names[0]),
    () => edit(names[1]),
    () => edit(names[1], below(5), githubToken(seed + 1)),
    () => put(checkout, { logo: Buffer.concat([readFileSync(at("logo")), r.bytes(9)]), "new.bin": r.bytes(50) }),
    () => chmodSync(at("tool"), lstatSync(at("tool")).mode ^ 0o111),
    () => put(checkout, { latin1: Buffer.from("café", "latin1"), 'q"uote [1]': "no end", empty: "" }),
    () => symlinkSync("../nowhere", at("link")),
    () => {
      edit(names[2], 4);
      renameSync(at(names[2]), at("renamed.txt"));
      rmSync(at("old"), { recursive: true });
      put(checkout, { old: "a file where a folder was" });
    },
  ];
  for (let round = 0; round < 2; round++) {
    git(checkout, "switch", "-c", `side-${round}`);
    for (const branch of [`side-${round}`, "invoices"]) {
      git(checkout, "switch", branch);
      for (const _ of [1, 2]) changes.splice(below(changes.length), 1)[0]?.();
      commit(checkout, `On ${branch}\n\n    indented\n---\n`);
    }
    git(checkout, "merge", "--no-commit", "-X", "ours", `side-${round}`);
    commit(checkout, "Merge", { resolved: r.hex(6) });
  }
  return checkout;
}

test.each(SEEDS.flatMap((seed) => [{}, { span: 2 }, { uncommitted: true }].map((options) => ({ seed, options }))))(
  "generated history $seed arrives whole or is refused by line: $options",
  async ({ seed, options }) => {
    const results = await replay(generateHistory(seed), options);
    expect(results).toHaveLength(7);
    expect(results.some(({ outcome }) => outcome === "same")).toBe(true);
    for (const { detail } of results.filter(({ outcome }) => outcome === "refused"))
      expect(detail).toMatch(/\.txt:\d+ \(added\)/);
  },
);

// The whole of it takes minutes: `npm run replay`.
test.runIf(existsSync(join(PROJECT, ".git")))(
  "this project's last commits arrive whole or are refused by name",
  async () => expect(await replay(PROJECT, { last: 3 })).not.toEqual([]),
);
