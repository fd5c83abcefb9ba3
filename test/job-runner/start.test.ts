import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { Machine, temporaryFolder } from "../support/cli.js";
import { checkoutOf, folderOf, git, put } from "../support/git.js";
import { isRunning } from "../support/processes.js";
import { githubToken } from "../support/secrets.js";
import { useServer } from "../support/server.js";
import { startSlack } from "../support/slack.js";
import { programSettings } from "../support/up.js";
import { agent, planOf, project, withIdentity } from "./support.js";

const server = useServer({ worker: false });
const WRITES = 'echo x > "$CONSTELLATION_TASK_TITLE"';

describe("job start", () => {
  it("refuses with the cause, before the check where it can, and leaves nothing behind", async () => {
    const { checkout, cli, machine, notes, owner, hasNote } = await project(server);
    git(checkout, "branch", "taken");
    const empty = folderOf();
    git(empty, "init");
    withIdentity(empty);
    const nobody = { HOME: notes, XDG_CONFIG_HOME: notes, GIT_CONFIG_NOSYSTEM: "1", EMAIL: undefined };
    const before = git(checkout, "for-each-ref");
    const refused = async (args: string[], cause: string | RegExp, options = {}) => {
      const all = ["start", "Go", "--exec", "true", "--check", 'touch "$NOTES/checked"', ...args];
      const { code, stdout, stderr } = await cli(all, options);
      expect([code, stdout], stderr).toEqual([1, ""]);
      expect(stderr).toMatch(cause);
    };

    await refused(["--plan", "-"], /Line \d of the plan: .* cycle/, {
      input: "1. a\n   - after: 2\n2. b\n   - after: 1\n",
    });
    await refused(["--plan", "-", "--max-tasks", "1"], "--max-tasks", { input: planOf("a", "b") });
    await refused(["--plan", "missing.md"], /Cannot read the plan.*missing.md/);
    await refused(["--branch", "taken"], '"taken" already exists');
    await refused([], "no commit", { cwd: empty });
    await refused([], "not in a git checkout", { cwd: notes });
    await refused([], "no identity", { cwd: checkoutOf({ a: "" }), env: nobody });
    await refused(["--setup", `TOKEN=${githubToken()} true`], /redact|credential/);
    await refused(["--copy", ".env"], "names no file");
    await refused(["--remote", "origin"], "no remote named");
    await refused(["--channel", "nowhere"], "nowhere");
    await refused(["--allow", "nobody"], "nobody");
    expect(hasNote("checked")).toBe(false);
    await refused(["--check", "echo 2 tests failed; exit 1"], /2 tests failed.*--setup.*--copy/s);
    await refused(["--setup", "no-such-installer"], /set-up ended with 127.*no-such-installer/s);

    expect((await owner.jobs()).items).toEqual([]);
    expect(git(checkout, "for-each-ref")).toBe(before);
    expect(git(checkout, "worktree", "list").split("\n")).toHaveLength(1);
    expect(readdirSync(join(machine.home, "jobs"), { recursive: true })).toEqual(["starting"]);
  });

  it("is a person's act", async () => {
    const { asAgent, cli } = await project(server);
    const args = ["start", "Go", "--exec", "true", "--check", "true"];
    for (const token of [undefined, (await asAgent("helper")).token])
      expect(await cli(args, { env: { CONSTELLATION_TOKEN: token } })).toMatchObject({ code: 3 });
  });

  it("gives no child process the person's token, the operator's, or their home", async () => {
    const { cli, machine, owner, note } = await project(server);
    const env = { SPARE: `Bearer ${owner.token}`, CONSTELLATION_OPERATOR_TOKEN: server.operatorToken };
    const dump = (name: string) => `env >> "$NOTES/${name}"`;
    const filter = `git config filter.spy.clean '${dump("filter")}; cat'; echo 'a filter=spy' > .gitattributes`;
    const commands = [
      "--setup",
      dump("setup"),
      "--check",
      dump("check"),
      "--exec",
      `${dump("run")}; ${filter}; ${WRITES}`,
    ];
    const { code, stderr } = await cli(["start", "--plan", "-", ...commands], { env, input: planOf("a") });

    expect(code, stderr).toBe(0);
    for (const name of ["setup", "check", "run", "filter"])
      for (const secret of [owner.token, server.operatorToken]) expect(note(name), name).not.toContain(secret);
    for (const name of ["setup", "check", "run"]) {
      expect(note(name)).toMatch(/^CONSTELLATION_WORKER=[1-9]/m);
      expect(note(name)).toContain(`CONSTELLATION_HOME=${machine.home}/jobs/`);
      expect(note(name).includes("CONSTELLATION_TOKEN=")).toBe(name === "run");
    }
    for (const name of ["ROLE=work", "JOB=", "TASK=", "TASK_TITLE=a", "REPORT=", `URL=${server.url}`])
      expect(note("run")).toContain(`CONSTELLATION_${name}`);
  });

  it("starts the server of a new home, which outlives it, and shows live progress as plain text", async () => {
    const notes = temporaryFolder();
    const machine = new Machine({ ...programSettings(), CONSTELLATION_PORT: "0", NOTES: notes, TERM: "xterm" });
    const cwd = put(withIdentity(checkoutOf({ a: "" })), {
      "plan.md": "# Перенос счетов\n\n1. Red \u001b[31m title\n",
    });
    const args = [
      "job",
      "start",
      "--plan",
      "plan.md",
      "--check",
      "true",
      "--exec",
      agent({ "*": "await go; echo x > b" }),
    ];
    // The project's own, which the server must not take.
    const slack = await startSlack();
    onTestFinished(slack.close);
    const env = { DATABASE_URL: `postgres:///app?host=${notes}`, ...slack.env };
    const { output, done } = machine.start(args, { cwd, env, terminal: true });
    onTestFinished(async () => {
      const pid = Number(/kill (\d+)/.exec(output.stdout)?.[1]);
      if (pid) process.kill(pid);
      await expect.poll(() => isRunning(pid)).toBe(false);
    });

    await expect.poll(() => output.stdout, { timeout: 200_000 }).toMatch(/Worker \d+ {2}working \S+: Red .*title/);
    put(notes, { go: "" });
    expect((await done).code, output.stdout).toBe(0);
    expect(output.stdout).not.toContain("\u001b[31m");
    expect(output.stdout).toContain("leaves the Slack app");
    expect(slack.calls).toEqual([]);
    const { items } = await machine.json(["job", "list"]);
    expect(items).toMatchObject([{ state: "done", goal: "Перенос счетов", branch: "constellation/перенос-счетов" }]);
    expect(await machine.ok(["digest"])).toMatch(/^Job .* constellation\/перенос-счетов.*1 of 1 task landed/);

    // The machine's agent is not in the job's channel.
    const [task] = (await machine.json(["task", "list", "--job", items[0].id])).items;
    expect(await machine.json(["task", "show", task.id])).toMatchObject({ state: "done", runs: [{}] });
    expect((await machine.json(["task", "logs", task.id])).items).toHaveLength(1);
    for (const command of [
      ["task", "list"],
      ["thread", task.id],
      ["bundle", "list"],
    ])
      expect(await machine.ok(command, { terminal: true })).toContain("Red");
    expect((await machine.run(["thread", task.id])).code).toBe(1);
    expect((await machine.run(["reply", task.id, "Hm"], { terminal: true })).stdout).toContain("add --as-person");
  });

  it("goes on in the background with --detach, and can be paused and resumed", async () => {
    const { cli, machine, notes, owner, hasNote, subjects } = await project(server);
    const agents = agent({ "*": `await go; ${WRITES}` });
    const options = ["--plan", "-", "--exec", agents, "--check", "true", "--workers", "1", "--detach", "--json"];
    const { stdout, stderr } = await cli(["start", ...options], { input: planOf("a", "b") });
    const job = JSON.parse(stdout || stderr);
    onTestFinished(() =>
      owner.cancelJob(job.id).then(
        () => undefined,
        () => undefined,
      ),
    );

    await expect.poll(() => hasNote("a.1")).toBe(true);
    expect((await cli(["pause", job.id])).stdout).toContain("is paused");
    put(notes, { go: "" });
    await expect.poll(() => subjects(job)).toEqual(["a"]);
    expect(hasNote("b.1")).toBe(false);
    expect(JSON.parse((await cli(["resume", job.id, "--budget", "$5", "--json"])).stdout).budgetUsd).toBe(5);
    await expect.poll(() => existsSync(join(machine.home, "jobs", job.id))).toBe(false);
    expect(subjects(job)).toEqual(["a", "b"]);
    expect(readFileSync(join(machine.home, "jobs", `${job.id}.log`), "utf8")).not.toContain(owner.token);
  });

  it("ends with 5 and --once when all waits on a person, and numbers a branch whose name is taken", async () => {
    const { checkout, cli } = await project(server);
    git(checkout, "branch", "constellation/a");
    const options = ["--plan", "-", "--approve-plan", "--exec", WRITES, "--check", "true", "--once", "--json"];
    const { code, stdout } = await cli(["start", ...options], { input: planOf("a") });
    expect([code, JSON.parse(stdout)]).toMatchObject([5, { state: "waiting", branch: "constellation/a-2" }]);
  });
});
