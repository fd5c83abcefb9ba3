import { execFileSync, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { describeEnd, runProcess, succeeded } from "../../runner/processes/run.js";
import { linuxTable, psTable } from "../../runner/processes/table.js";
import { ProcessTrees } from "../../runner/processes/trees.js";
import { temporaryFolder } from "../support/cli.js";
import { isRunning, STRAYS, strayIds } from "../support/processes.js";

const HOUR = 3_600_000;
const env = { PATH: process.env.PATH };

async function run(command, more = {}) {
  const printed = { stdout: "", stderr: "" };
  const onOutput = (stream, chunk) => {
    printed[stream] += chunk;
  };
  const end = await runProcess({ command, folder: temporaryFolder(), env, timeoutMs: HOUR, onOutput, ...more });
  return { ...end, ...printed };
}

describe("a process", () => {
  test("gets its input, its folder and no variable but those given", async () => {
    const folder = temporaryFolder();
    const end = await run('cat; pwd; echo "$ONE$HOME" >&2; exit 3', {
      folder,
      input: "in\n",
      env: { ...env, ONE: "1" },
    });
    expect(end).toMatchObject({ exitCode: 3, signal: null, timedOut: false, stdout: `in\n${folder}\n`, stderr: "1\n" });
    expect(describeEnd(end)).toBe("The command ended with 3.");
    expect((await run(["echo", "$HOME; *"])).stdout).toBe("$HOME; *\n");
    expect(await run("kill -9 $$")).toMatchObject({ exitCode: null, signal: "SIGKILL" });
    expect(succeeded(await run("true", { input: "x".repeat(5e6) }))).toBe(true);
  });

  test("can write to its output by name, and leaves nothing open here", async () => {
    const open = () => readdirSync("/dev/fd").length;
    const before = open();
    for (let count = 0; count < 64; count++)
      expect(await run("echo a > /dev/stdout; echo b > /dev/stderr")).toMatchObject({ stdout: "a\n", stderr: "b\n" });
    // All but the spare pipes.
    expect(open() - before).toBeLessThan(70);
  });

  test("that cannot start says why", async () => {
    await expect(run(["no-such-program"])).rejects.toMatchObject({ code: "cannot_start" });
    await expect(run("true", { env: { A: "\0" } })).rejects.toMatchObject({ code: "cannot_start" });
    await expect(run("true", { folder: join(temporaryFolder(), "x") })).rejects.toMatchObject({ code: "folder_gone" });
    expect(await run("echo ran", { signal: AbortSignal.abort() })).toMatchObject({ aborted: true, stdout: "" });
  });

  test("that answers its time limit with exit code 0 has not succeeded", async () => {
    const end = await run("trap 'exit 0' TERM; sleep 99 & wait", { timeoutMs: 300 });
    expect([end.timedOut, succeeded(end), describeEnd(end)]).toEqual([true, false, "The command ran for over 0.3 s."]);
  });

  test("is held up by a slow reader, which loses nothing", async () => {
    const folder = temporaryFolder();
    let bytes = 0;
    const onOutput = async (_, chunk) => {
      if (bytes === 0 || bytes > 4.9e6) await sleep(400);
      if (bytes === 0) expect(existsSync(join(folder, "through"))).toBe(false);
      bytes += chunk.length;
    };
    await run("head -c 5000000 /dev/zero; touch through", { folder, onOutput });
    expect(bytes).toBe(5e6);
  });

  test("is ended when its reader fails or never returns", async () => {
    await expect(run("yes", { onOutput: () => Promise.reject(new Error("full")) })).rejects.toThrow("full");
    const stuck = await run("echo one", { timeoutMs: 300, onOutput: () => new Promise(() => undefined) });
    expect(stuck.timedOut).toBe(true);
  });
});

describe.runIf(process.platform === "linux")("all that a process started is ended", () => {
  test("when it exits, though they hold its output open", async () => {
    const folder = temporaryFolder();
    expect(await run(`${STRAYS}; echo last`, { folder })).toMatchObject({ exitCode: 0, stdout: "last\n" });
    expect((await strayIds(folder)).filter(isRunning)).toEqual([]);
  });

  test("when it is aborted, and nothing of its neighbour's", async () => {
    const [one, other] = [0, 1].map(() => {
      const [folder, stop] = [temporaryFolder(), new AbortController()];
      return { folder, stop, ended: run(`${STRAYS}; sleep 99`, { folder, signal: stop.signal }) };
    });
    const [ours, theirs] = await Promise.all([strayIds(one.folder), strayIds(other.folder)]);
    one.stop.abort();
    expect(await one.ended).toMatchObject({ aborted: true, timedOut: false, signal: "SIGTERM" });
    expect(ours.filter(isRunning)).toEqual([]);
    expect(theirs.filter(isRunning)).toEqual(theirs);
    other.stop.abort();
    await other.ended;
  });

  test("when it leaves at the very moment that they start", async () => {
    const ends = await Promise.all(Array.from({ length: 20 }, () => run("setsid sleep 99 >&- 2>&- & echo $!")));
    await expect.poll(() => ends.map(({ stdout }) => Number(stdout)).filter(isRunning)).toEqual([]);
  });

  test("when the runner is killed, even after its first guard was", async () => {
    const folder = temporaryFolder();
    const request = JSON.stringify({ command: `${STRAYS}; sleep 99`, folder, env, timeoutMs: HOUR });
    const script = `import("./runner/processes/run.ts").then(({ runProcess }) => runProcess(${request}))`;
    const runner = spawn(process.execPath, ["--import", "tsx", "-e", script], { stdio: "ignore" });
    const strays = await strayIds(folder);
    const guards = () =>
      execFileSync("ps", ["-ww", "-o", "pid=,args=", "--ppid", String(runner.pid)], { encoding: "utf8" })
        .split("\n")
        .flatMap((line) => (line.includes("process-guard") ? Number.parseInt(line, 10) : []));
    const [first] = guards();
    process.kill(first, "SIGKILL");
    await expect.poll(() => guards().filter((pid) => pid !== first)).toHaveLength(1);
    const [second] = guards();
    // Its list is written to it in the same step that starts it.
    await expect.poll(() => readFileSync(`/proc/${runner.pid}/stat`, "utf8")).toContain(") S ");
    runner.kill("SIGKILL");
    await expect.poll(() => [...strays, second].filter(isRunning)).toEqual([]);
  });
});

describe("finding a tree", () => {
  test.each(process.platform === "linux" ? [linuxTable, psTable] : [psTable])("with %o", async (table) => {
    const child = spawn(process.execPath, ["-e", "process.stdin.resume()"], {
      env: { [table.name]: "7" },
      detached: true,
    });
    const rows = await table(table.name)([]);
    child.stdin.end();
    expect(rows.filter(({ mark }) => mark === 7)).toMatchObject([
      { pid: child.pid, parent: process.pid, group: child.pid },
    ]);
  });

  test("remembers those that later shed their ties, and takes no stranger with an old id", () => {
    const row = (pid, parent, group, started = "early") => ({ pid, parent, group, started });
    const trees = new ProcessTrees();
    trees.add(1, 10);
    expect(trees.sort([row(11, 10, 11), row(10, 5, 10), row(5, 1, 5)]).get(1)).toEqual([10, 11]);
    expect(trees.sort([row(12, 1, 11), row(5, 1, 5)]).get(1)).toEqual([12]);
    expect(trees.sort([row(10, 1, 10, "late"), row(12, 1, 5, "late")]).size).toBe(0);
  });
});
