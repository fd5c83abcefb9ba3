import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ADAPTERS, type LogEntry, prepareRun, RunReader, type RunRequest } from "../../coding-tools/runs/index.js";
import { CLI } from "../support/cli.js";
import { folderOf, git } from "../support/git.js";
import type { TestServer } from "../support/server.js";
import { TOOLS_DIR } from "./coding-tools.js";
import type { Script } from "./model.js";
import { userOf } from "./user.js";

/** A user with a new worktree, in which the adapter starts the tool as the agent `worker`. */
export async function runnerOf(name: string, server: TestServer, moves: (folder: string) => Script) {
  // With a space, as a home folder's path may have.
  const place = join(folderOf(), "a place");
  const folder = join(place, "worktree");
  const user = await userOf(name, server, moves(folder), { isTrusted: false });
  git(user.project, "worktree", "add", folder);
  const { token } = await user.asAgent("worker");

  /** With `fixture` and RECORD_STREAMS=1, what the tool prints is kept for test/coding-tools. */
  async function start({ fixture, ...given }: Partial<RunRequest> & { fixture?: string } = {}) {
    const own = { CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: token, CONSTELLATION_HOME: folderOf() };
    const request: RunRequest = {
      role: "work",
      prompt: "Move the invoices.",
      folder,
      scratch: join(folderOf(), "a scratch"),
      env: { ...user.env, ...own },
      mcpServer: [process.execPath, CLI, "mcp"],
      ...given,
    };
    const { program, args, env, input } = prepareRun(ADAPTERS[name], request);
    const ended = await user
      .run(program, args, input, { env, cwd: folder, maxBuffer: 2 ** 24 })
      .catch((error) => error);
    const { stdout, stderr, code = 0 } = ended;
    const entries: LogEntry[] = [];
    const reader = new RunReader(ADAPTERS[name], request, (entry) => entries.push(entry));
    reader.write("stderr", Buffer.from(stderr));
    reader.write("stdout", Buffer.from(stdout));
    const result = reader.end(code);
    if (fixture && process.env.RECORD_STREAMS) {
      const paths = {
        [folder]: "/project",
        [request.scratch]: "/scratch",
        [user.env.HOME]: "/home",
        [TOOLS_DIR]: "/tools",
      };
      record(`${name}/${fixture}`, ended, paths);
    }
    return { ...result, entries, log: entries.map(({ text }) => text).join("\n") };
  }
  return { ...user, folder, token, start };
}

function record(name: string, { stdout, stderr, code = 0 }, paths: Record<string, string>) {
  const lines = (text: string) =>
    Object.entries(paths)
      .reduce((text, [path, neutral]) => text.replaceAll(path, neutral), text)
      .replace(/\/[\w/.-]*\/(?:constellation-cli|gemini-client-error)-[\w.-]+/g, "/elsewhere")
      .split("\n")
      .filter(Boolean);
  const file = `test/coding-tools/streams/${name}.txt`;
  mkdirSync(join(file, ".."), { recursive: true });
  writeFileSync(
    file,
    [...lines(stderr).map((line) => `stderr ${line}`), ...lines(stdout), `exit ${code}\n`].join("\n"),
  );
}
