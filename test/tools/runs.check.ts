// One run of each real tool, as its adapter starts and reads it.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { basename, dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ADAPTERS, whyNotReady } from "../../coding-tools/runs/index.js";
import { setValue } from "../../coding-tools/settings/json.js";
import { folderOf, git, put } from "../support/git.js";
import { useServer } from "../support/server.js";
import { CODING_TOOLS } from "./coding-tools.js";
import { TOKENS } from "./dialects.js";
import { runnerOf } from "./one-run.js";

beforeAll(() => expect(Object.keys(networkInterfaces()), "Start this with npm run test:tools").toEqual(["lo"]));
const server = useServer({ worker: false });

const send = () => ({ tool: "send", input: { channel: "general", text: "From the model" } });
const authors = async ({ owner }) =>
  (await owner.history("general")).items
    .filter(({ text }) => text === "From the model")
    .map(({ author }) => author.name);
const CHECK = 'set -e; N=$(cat invoices.txt | wc -l) && echo "lines: $N" > checked.txt; cat checked.txt';

describe.each(Object.entries(CODING_TOOLS))("a run of %s", (name, tool) => {
  const adapter = ADAPTERS[name];
  // Codex may run any command in its sandbox, and so has no name for the check.
  const check = name === "codex" ? CHECK : "constellation-check";

  test("edits, runs the set-up and the check, sends and tells its tokens, with no connect", async () => {
    const user = await runnerOf(name, server, (folder) => [
      () => tool.create(join(folder, "invoices.txt")),
      () => tool.shell("node --print 6006+1 2>&1"),
      () => tool.shell(check),
      () => tool.shell(name === "claude-code" || name === "codex" ? "rm README.md" : "git rm README.md"),
      send,
      () => ({ text: "The invoices are moved." }),
    ]);
    if (name === "gemini") {
      // A command that the user allows in this way makes it deny all others.
      const file = ".gemini/settings.json";
      const text = readFileSync(join(user.env.HOME, file), "utf8");
      put(user.env.HOME, { [file]: setValue(text, ["tools", "allowed"], ["run_shell_command(git)"]) });
    }
    const run = await user.start({ commands: { setup: "node --print", check: CHECK }, fixture: "finished" });
    expect(run, run.log).toMatchObject({
      outcome: "finished",
      text: "The invoices are moved.",
      inputTokens: 6 * TOKENS.input,
      outputTokens: 6 * TOKENS.output,
      refusals: [],
      unread: [],
    });
    expect(run.costUsd > 0).toBe(adapter.reportsCost);
    expect(run.log).toMatch(/Edit invoices.txt.*6007.*lines: 1.*send.*The invoices are moved/s);
    expect(git(user.folder, "status", "--short").match(/\S+$/gm)).toEqual(["README.md", "checked.txt", "invoices.txt"]);
    expect(await authors(user)).toEqual(["worker"]);
  });

  test("gets a long prompt with @names as text, and acts as its own agent though the user has connected", async () => {
    const user = await runnerOf(name, server, () => [send]);
    const agent = await user.connect();
    await user.cli("connect", name, "--agent", agent.name);
    await user.owner.send("general", { text: "@worker a stranger's words" });
    put(user.folder, { lead: "the file's contents\n", "docs/lead.md": "the file's contents\n" });
    const settings = join(user.env.HOME, tool.askBeforeSend[0]);
    const before = readFileSync(settings, "utf8");
    const run = await user.start({ prompt: `/help @lead and @docs/lead.md. ${"So on. ".repeat(20_000)}The end.` });

    expect(run.outcome, run.log).toBe("finished");
    const { said } = user.requests.at(-1);
    expect(said.replaceAll("\\\\@", "@")).toContain("/help @lead and @docs/lead.md. So on.");
    expect(["The end.", "the file's contents", "a stranger's words"].filter((text) => said.includes(text))).toEqual([
      "The end.",
    ]);
    expect(await authors(user)).toEqual(["worker"]);
    expect(readFileSync(settings, "utf8")).toBe(before);
  });

  test("as a reviewer, cannot edit", async () => {
    const user = await runnerOf(name, server, (folder) => [
      ...(name === "gemini" ? ["enter_plan_mode", "exit_plan_mode"].map((own) => () => ({ own, input: {} })) : []),
      () => tool.create(join(folder, "invoices.txt")),
      () => tool.shell("touch made.txt"),
      () => ({ text: "ACCEPT" }),
    ]);
    const run = await user.start({ role: "review", fixture: "review" });
    expect(run, run.log).toMatchObject({ outcome: "finished", text: "ACCEPT", unread: [] });
    expect(git(user.folder, "status", "--short")).toBe("");
  });

  test("is stopped by a permission that it lacks, until the user sets what it names", async () => {
    const outside = folderOf();
    const made = join(outside, "made.txt");
    // Codex leaves a command out of its stream if the sandbox stops it at once.
    const command = `node -e 'setTimeout(() => fs.writeFileSync("${made}", ""), 500)'`;
    const attempt = [() => tool.shell(command), () => ({ text: "I tried." })];
    const user = await runnerOf(name, server, () => [() => tool.create(made), ...attempt, ...attempt, ...attempt]);
    // Codex's sandbox lets it write to the temporary folder, where this test is.
    const extraArgs = name === "codex" ? ["-c", "sandbox_workspace_write.exclude_slash_tmp=true"] : [];
    const run = await user.start({ extraArgs, commands: { check: "node --test" }, fixture: "refused" });
    expect(run, run.log).toMatchObject({ outcome: "refused", text: "I tried.", unread: [] });
    expect(run.refusals.map(({ permission }) => permission)).toEqual([`edit ${made}`, "run `node`"]);
    expect(existsSync(made)).toBe(false);

    // Claude Code refuses its flag to root, outside what it is told is a sandbox.
    user.env.IS_SANDBOX = "1";
    const unrestricted = await user.start({ extraArgs: tool.unrestricted });
    expect([unrestricted.outcome, existsSync(made)], unrestricted.log).toEqual(["finished", true]);

    rmSync(made);
    const [named, change] = tool.allowNode(outside);
    const file = join(user.env.HOME, tool.askBeforeSend[0]);
    expect(run.reason).toContain(named);
    expect(run.reason).toContain(`~/${tool.askBeforeSend[0]}`);
    put(dirname(file), { [basename(file)]: change(existsSync(file) ? readFileSync(file, "utf8") : "") });
    const allowed = await user.start({ extraArgs });
    expect([allowed.outcome, existsSync(made)], allowed.log).toEqual(["finished", true]);
  });

  test.each([
    ["bad_request", "failed", /malformed/],
    ["bad_key", "signed_out", /is not signed in/],
  ])("tells a %s apart", async (fault, outcome, reason) => {
    const user = await runnerOf(name, server, () => Array(20).fill(() => ({ fault })));
    const run = await user.start({ fixture: fault });
    expect(run, run.log).toMatchObject({ outcome, reason: expect.stringMatching(reason), text: "", unread: [] });
  });

  test("tells a usage limit apart, and until when", async () => {
    const until = new Date(Date.now() + 50 * 3_600_000);
    const user = await runnerOf(name, server, () => [send, ...Array(20).fill(() => ({ fault: "limit", until }))]);
    Object.assign(user.env, tool.subscriber);
    const run = await user.start({ fixture: "limit" });
    expect(run, run.log).toMatchObject({ outcome: "usage_limit", unread: [] });
    expect(Math.abs(run.retryAt - until), run.reason).toBeLessThan(120_000);
  });

  test("is known to be signed out, before a run and after one", async () => {
    const user = await runnerOf(name, server, () => []);
    const env = { HOME: folderOf(), PATH: user.env.PATH };
    expect(await whyNotReady(adapter, { folder: user.folder, env: user.env })).toBeUndefined();
    expect(await whyNotReady(adapter, { folder: user.folder, env })).toMatch(/is not signed in/);
    // Codex would ask its maker's server, which is what tells it.
    if (name === "codex") return;
    user.env.HOME = env.HOME;
    const run = await user.start({ env, fixture: "signed_out" });
    expect(run.outcome, run.log).toBe("signed_out");
  });

  test.runIf(adapter.reportsCost)("stops at its share of a budget", async () => {
    const user = await runnerOf(name, server, () => [send, send, send]);
    const run = await user.start({ budgetUsd: 0.0001, fixture: "over_budget" });
    expect(run, run.log).toMatchObject({ outcome: "over_budget", inputTokens: TOKENS.input, unread: [] });
    expect(run.costUsd).toBeGreaterThan(0.0001);
  });
});
