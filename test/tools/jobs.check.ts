// Each real tool takes a job from a sentence to a green branch.
import { networkInterfaces } from "node:os";
import { beforeAll, expect, test } from "vitest";
import { ADAPTERS } from "../../coding-tools/runs/index.js";
import { CLI } from "../support/cli.js";
import { git, put } from "../support/git.js";
import { useServer } from "../support/server.js";
import { CODING_TOOLS } from "./coding-tools.js";
import { TOKENS } from "./dialects.js";
import { userOf } from "./user.js";

beforeAll(() => expect(Object.keys(networkInterfaces()), "Start this with npm run test:tools").toEqual(["lo"]));
const server = useServer({ worker: false });

// Its output differs from its text, which every prompt holds.
const CHECK =
  "test ! -e invoices.txt || grep -qx 42 total.txt && echo $((100+100)) passed || { echo $((300+1)) failed; exit 1; }";
const LIMIT_MS = 600_000;

test.for(Object.entries(CODING_TOOLS))(
  "%s takes a job to a green branch",
  { timeout: LIMIT_MS },
  async ([name, tool]) => {
    const ownTask = async () => {
      const [job] = (await user.owner.jobs()).items;
      return job && (await user.owner.tasks({ job: job.id })).items.find(({ id }) => id !== job.id);
    };
    // Codex may run any command in its sandbox, and so has no name for the check.
    const check = () => tool.shell(name === "codex" ? CHECK : "constellation-check");
    const ask = async () => {
      const text = `@${(await user.owner.me()).name} what is the total?`;
      return { tool: "send", input: { thread: (await ownTask()).id, text, ask: true } };
    };
    const runs = {
      plan: [() => ({ text: "1. Add the invoices" })],
      first: [() => tool.create("invoices.txt"), check, () => ({ text: "Added." })],
      sentBack: [ask, () => ({ text: "I have asked." })],
      answered: [() => tool.create("total.txt", "42"), () => ({ fault: "limit", until: new Date(Date.now() + 3000) })],
      afterLimit: [check, () => ({ text: "The invoices have their total." })],
    };
    const moves = Object.values(runs).flat();
    const user = await userOf(name, server, moves, { isTrusted: false });
    put(user.env.HOME, { ".gitconfig": "[user]\nname = Ada\nemail = ada@example.com\n" });
    Object.assign(user.env, tool.subscriber, { CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: user.owner.token });

    const start = [
      "job",
      "start",
      "Bring in the invoices",
      "--tool",
      name,
      "--check",
      CHECK,
      "--workers",
      "1",
      "--json",
    ];
    const working = user.run(process.execPath, [CLI, ...start], "", { timeout: LIMIT_MS });
    const waits = expect
      .poll(async () => (await ownTask())?.state, { timeout: LIMIT_MS, interval: 500 })
      .toBe("waiting");
    await Promise.race([waits, working]);
    const task = await ownTask();
    await user.owner.reply(task.id, { text: "It is forty-two." });
    const { stdout, stderr } = await working;

    const job = JSON.parse(stdout);
    expect([job.state, user.requests.length], stderr).toEqual(["done", moves.length]);
    expect(git(user.project, "log", "--format=%s", job.branch)).toBe("Add the invoices\nStart");
    expect(["invoices.txt", "total.txt"].map((file) => git(user.project, "show", `${job.branch}:${file}`))).toEqual([
      "new",
      "42",
    ]);
    expect(git(user.project, "status", "--short")).toBe("");

    const heard = (move: (typeof moves)[number]) => user.requests[moves.lastIndexOf(move)].said;
    expect(heard(runs.plan[0])).toContain("Bring in the invoices");
    expect(heard(runs.first[2])).toContain("301 failed");
    expect(heard(ask)).toContain("301 failed");
    expect(heard(runs.answered[0])).toContain("It is forty-two.");
    expect(heard(runs.afterLimit[1])).toContain("200 passed");

    const recorded = (await user.owner.runs(task.id)).items.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
    expect(recorded.map(({ outcome }) => outcome)).toEqual(["finished", "finished", "usage_limit", "finished"]);
    expect(await user.cli("task", "logs", task.id)).toMatch(
      /Edit invoices.txt.*301 failed.*200 passed.*have their total/s,
    );
    // The limit is no answer, and Codex tells no tokens of a run that fails.
    const answers = moves.length - (name === "codex" ? runs.answered.length : 1);
    expect(job.tokens).toBe(answers * (TOKENS.input + TOKENS.output));
    expect(job.costUsd).toEqual(ADAPTERS[name].reportsCost ? expect.toSatisfy((usd) => usd > 0) : null);
  },
);
