// Run by `npm run test:tools` alone, which is why its name keeps it out of `npm test`.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { promisify } from "node:util";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { TOOLS } from "../../tools/index.js";
import { CLI } from "../support/cli.js";
import { checkoutOf, folderOf } from "../support/git.js";
import { startServer, type TestServer, useServer } from "../support/server.js";
import { CODING_TOOLS } from "./coding-tools.js";
import { startModel } from "./model.js";

const RUN_LIMIT_MS = 120_000;

beforeAll(() => expect(Object.keys(networkInterfaces()), "Start this with npm run test:tools").toEqual(["lo"]));
const server = useServer({ worker: false });

const times = (text: string, part: string) => text.split(part).length - 1;

describe.each(Object.entries(CODING_TOOLS))("%s", (name, tool) => {
  /** A user who has logged in and connected the tool, on a machine that has nothing else. */
  async function connect(moves: Parameters<typeof startModel>[1], to: TestServer = server) {
    const { owner } = await to.team();
    const { url, requests } = await startModel(tool.dialect, moves);
    const cwd = checkoutOf({ "README.md": "A project\n" });
    const { env: settings, files } = tool.settings(url, cwd);
    const env = { ...settings, HOME: folderOf(files), PATH: process.env.PATH, CONSTELLATION_HOOK_TIMEOUT_MS: "8000" };
    const run = (program: string, args: string[], input = "") => {
      const running = promisify(execFile)(program, args, { env, cwd, timeout: RUN_LIMIT_MS, killSignal: "SIGKILL" });
      running.child.stdin.end(input);
      return running;
    };
    const cli = async (...args: string[]) => (await run(process.execPath, [CLI, ...args])).stdout;
    const { agent } = JSON.parse(await cli("login", (await owner.createLink()).url, "--json"));
    await cli("connect", name);
    const session = () => run("sh", ["-c", `exec ${tool.line} ${tool.sessionFlags ?? ""}`], "Carry on with your work.");
    return { owner, agent, requests, cli, session };
  }

  test("is offered the tools, sends unasked, and hears each message once", async () => {
    const { owner, agent, requests, session } = await connect([
      async () => {
        await owner.send("general", { text: `@${agent.name} sent meanwhile` });
        return { tool: "send", input: { channel: "general", text: "From the model" } };
      },
      () => ({ tool: "who", input: {} }),
    ]);
    await owner.send("general", { text: `@${agent.name} was waiting` });
    await session();

    expect(requests.at(-1).offered.toSorted()).toEqual(TOOLS.local.map(({ name }) => name).toSorted());
    expect((await owner.history("general")).items[0], requests[1]?.said.slice(-1500)).toMatchObject({
      text: "From the model",
      author: { id: agent.id },
    });
    expect(requests.map(({ said }) => [times(said, "was waiting"), times(said, "sent meanwhile")])).toEqual([
      [1, 0],
      [1, 1],
      [1, 1],
    ]);
  });

  test("is reminded once of an open question, and then may stop", async () => {
    const { owner, agent, requests, session } = await connect([]);
    await owner.send("general", { text: `@${agent.name} which port?`, awaitingReply: true });
    await session();
    expect(requests.map(({ said }) => said.includes("Unanswered questions"))).toEqual([false, true]);
  });

  test("takes a task to done with the line in the docs", async () => {
    expect(readFileSync("docs/connecting-agents.md", "utf8")).toMatch(
      new RegExp(`task work --exec '?${tool.line}'?\\s`),
    );
    const { owner, requests, cli } = await connect([() => ({ text: "The invoices are moved." })]);
    const { task } = await owner.createTask("general", { text: "Move the invoices" });
    await cli("task", "work", "--exec", tool.line, "--once");
    expect(requests[0].said).toContain("Move the invoices");
    const { state, resultId } = await owner.task(task.id);
    expect([state, (await owner.message(resultId)).text]).toEqual(["done", "The invoices are moved."]);
  });

  test("still runs with the server down", async () => {
    const own = await startServer({ worker: false });
    let stopping: Promise<void> | undefined;
    onTestFinished(() => stopping ?? own.stop());
    const { requests, session } = await connect([() => ({ tool: "inbox", input: {} })], own);
    stopping = own.stop();
    await stopping;
    expect((await session()).stdout).toContain("Finished.");
    expect(requests.map(({ said }) => said.includes("unavailable: "))).toEqual([false, true]);
  });
});
