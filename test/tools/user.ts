import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { CLI } from "../support/cli.js";
import { checkoutOf, folderOf } from "../support/git.js";
import type { TestServer } from "../support/server.js";
import { CODING_TOOLS } from "./coding-tools.js";
import { type Script, startModel } from "./model.js";

const RUN_LIMIT_MS = 120_000;
// With process ids of its own, all that a run starts ends with it. Without privileges, it cannot leave the namespaces.
// Under root, Codex needs `setfcap` to set up its own sandbox.
const CONFINED =
  "--pid --fork --kill-child --mount-proc setpriv --bounding-set=-all,+setfcap --inh-caps=-all --ambient-caps=-all";

/** Someone who has a project and the coding tool, on a machine that has nothing else. */
export async function userOf(name: string, server: TestServer, moves: Script = [], { isTrusted = true } = {}) {
  const tool = CODING_TOOLS[name];
  const team = await server.team();
  const { url, requests } = await startModel(tool.dialect, moves);
  const project = checkoutOf({ "README.md": "A project\n" });
  const { env: settings, files } = tool.settings(url, isTrusted ? project : folderOf());
  const env: Record<string, string> = {
    ...settings,
    HOME: folderOf(files),
    PATH: process.env.PATH,
    CONSTELLATION_HOOK_TIMEOUT_MS: "8000",
  };
  const place = { cwd: project };
  const run = (program: string, args: string[], input = "", options = {}) => {
    const running = promisify(execFile)("unshare", [...CONFINED.split(" "), program, ...args], {
      env,
      ...place,
      timeout: RUN_LIMIT_MS,
      killSignal: "SIGKILL",
      ...options,
    });
    running.child.stdin.end(input);
    return running;
  };
  const cli = async (...args: string[]) => (await run(process.execPath, [CLI, ...args])).stdout;
  return {
    ...team,
    project,
    place,
    env,
    requests,
    cli,
    run,
    session: (options = "") => run("sh", ["-c", `${tool.session} ${options}`], "Carry on with your work."),
    /** Returns the machine's agent. */
    async connect(...options: string[]) {
      const { agent } = JSON.parse(await cli("login", (await team.owner.createLink()).url, "--json"));
      await cli("connect", name, ...options);
      return agent;
    },
  };
}
