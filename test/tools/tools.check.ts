// Run by `npm run test:tools` alone, which is why its name keeps it out of `npm test`.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { TOOLS } from "../../tools/index.js";
import { temporaryFolder } from "../support/cli.js";
import { git, put } from "../support/git.js";
import { startServer, useServer } from "../support/server.js";
import { CODING_TOOLS } from "./coding-tools.js";
import { userOf } from "./user.js";

beforeAll(() => expect(Object.keys(networkInterfaces()), "Start this with npm run test:tools").toEqual(["lo"]));
const server = useServer({ worker: false });

const OUR_TOOLS = TOOLS.local.map(({ name }) => name).toSorted();
const send = () => ({ tool: "send", input: { channel: "general", text: "From the model" } });
const times = (text: string, part: string) => text.split(part).length - 1;

async function expectSentBy(agent, { owner, requests }) {
  const { items } = await owner.history("general");
  const authors = items.filter(({ text }) => text === "From the model").map(({ author }) => author.name);
  expect(authors, requests.at(-1)?.said.slice(-1500)).toEqual([agent.name]);
}

/** A bundle that adds a file which the project lacks. */
async function shareRefunds({ project, cli }) {
  put(project, { "refunds.txt": "handed over\n" });
  const shared = await cli("bundle", "share", "general", "--title", "Refunds", "--diff", "--base", "HEAD", "--json");
  rmSync(join(project, "refunds.txt"));
  return JSON.parse(shared).bundle;
}

describe.each(Object.entries(CODING_TOOLS))("%s", (name, tool) => {
  const { asksBefore, isDeafAfterFailure, subagent } = tool;

  describe("in a session", () => {
    test.each([
      ["in every folder", []],
      ["in this project", ["--project"]],
    ])("connected %s, has the tools, sends unasked, and hears each message once", async (_, options) => {
      const user = await userOf(name, server, [
        () => user.owner.send("general", { text: `@${agent.name} sent meanwhile` }).then(send),
        () => ({ tool: "who", input: {} }),
      ]);
      const agent = await user.connect(...options);
      await user.owner.send("general", { text: `@${agent.name} was waiting` });
      const { stderr } = await user.session();

      const unasked = (ours: string) => !asksBefore.includes(ours);
      expect(user.requests.at(-1).offered.filter(unasked).toSorted()).toEqual(OUR_TOOLS.filter(unasked));
      await expectSentBy(agent, user);
      expect(user.requests.map(({ said }) => [times(said, "was waiting"), times(said, "sent meanwhile")])).toEqual([
        [1, 0],
        [1, 1],
        [1, 1],
      ]);
      expect(stderr).not.toMatch(/deprecated|invalid|failed/i);
      const report = await user.cli("doctor").catch(({ stdout }) => stdout);
      expect(report).toMatch(/hooks fired .*session-start/);
    });

    test(`hears of mail after a call that failed${isDeafAfterFailure ? ", with the next" : ""}`, async () => {
      const user = await userOf(name, server, [
        async () => {
          await user.owner.send("general", { text: `@${agent.name} sent meanwhile` });
          return { tool: "read", input: { channel: "nowhere" } };
        },
        () => ({ tool: "who", input: {} }),
      ]);
      const agent = await user.connect();
      await user.session();
      expect(user.requests[1].said).toContain("not_found");
      expect(user.requests.map(({ said }) => times(said, "sent meanwhile"))).toEqual([
        0,
        isDeafAfterFailure ? 0 : 1,
        1,
      ]);
    });

    test.runIf(subagent)("hears of mail that came while a subagent worked", async () => {
      const user = await userOf(name, server, [
        () => subagent.start,
        () => user.owner.send("general", { text: `@${agent.name} sent meanwhile` }).then(send),
        () => subagent.finish,
      ]);
      const agent = await user.connect();
      await user.session();
      const seen = user.requests.map(({ said }) => [said.includes("Carry on with"), times(said, "sent meanwhile")]);
      expect(seen).toEqual([
        [true, 0],
        [false, 0],
        [false, 0],
        [true, 1],
      ]);
      await expectSentBy(agent, user);
    });

    test("is reminded once of an open question, and then may stop", async () => {
      const user = await userOf(name, server);
      const agent = await user.connect();
      await user.owner.send("general", { text: `@${agent.name} which port?`, awaitingReply: true });
      await user.session();
      expect(user.requests.map(({ said }) => said.includes("Unanswered questions"))).toEqual([false, true]);
    });

    test("is reminded once of a task that it holds", async () => {
      const user = await userOf(name, server, [() => ({ tool: "task", input: { do: "next" } })]);
      await user.connect();
      await user.owner.createTask("general", { text: "Move the invoices" });
      await user.session();
      expect(user.requests.map(({ said }) => said.includes("You still hold tasks"))).toEqual([false, false, true]);
    });

    test(`${asksBefore.length > 0 ? "does not share" : "shares"} a file unasked`, async () => {
      const input = { channel: "general", title: "Readme", files: ["README.md"] };
      const user = await userOf(name, server, [() => ({ tool: "share_bundle", input })]);
      await user.connect();
      await user.session();
      expect(user.requests[1].said).toMatch(asksBefore.length > 0 ? tool.refusal : "files: 1");
      expect((await user.owner.bundles()).items).toHaveLength(asksBefore.length > 0 ? 0 : 1);
    });

    test("applies no bundle where it may not edit", async () => {
      const apply = () => ({ tool: "get_bundle", input: { id: bundle.id, apply: true } });
      // Codex may edit a project that its user trusts.
      const user = await userOf(name, server, [apply], { isTrusted: name !== "codex" });
      await user.connect();
      const bundle = await shareRefunds(user);
      await user.session();
      expect(user.requests[1].said).toMatch(tool.refusal);
      expect(git(user.project, "status", "--short")).toBe("");
    });

    test("does not send unasked once its user has said so", async () => {
      const user = await userOf(name, server, [send]);
      await user.connect();
      const [file, change] = tool.askBeforeSend;
      put(user.env.HOME, { [file]: change(readFileSync(join(user.env.HOME, file), "utf8")) });
      await user.cli("connect", name);
      await user.session();
      expect(user.requests[1].said).toMatch(tool.refusal);
      expect((await user.owner.history("general")).items).toEqual([]);
    });

    test("acts and hears as the agent whose token is in the environment", async () => {
      const user = await userOf(name, server, [send]);
      const bot = await user.asAgent("bot");
      Object.assign(user.env, { CONSTELLATION_URL: server.url, CONSTELLATION_TOKEN: bot.token });
      await user.cli("connect", name);
      await user.owner.send("general", { text: "@bot was waiting" });
      await user.session();
      await expectSentBy(bot, user);
      expect(user.requests[0].said).toContain("was waiting");
    });

    test("still runs with the server down", async () => {
      const own = await startServer({ worker: false });
      let stopping: Promise<void> | undefined;
      onTestFinished(() => stopping ?? own.stop());
      const user = await userOf(name, own, [() => ({ tool: "inbox", input: {} })]);
      delete user.env.CONSTELLATION_HOOK_TIMEOUT_MS;
      await user.connect();
      stopping = own.stop();
      await stopping;
      expect((await user.session()).stdout).toContain("Finished.");
      expect(user.requests.map(({ said }) => said.includes("unavailable: "))).toEqual([false, true]);
    });
  });

  test("under a worker, the hooks let no stranger's words in", async () => {
    const user = await userOf(name, server, [send]);
    const agent = await user.connect();
    const bob = await user.asPerson("bob");
    await bob.send("general", { text: `@${agent.name} a stranger's words`, awaitingReply: true });
    await user.owner.createTask("general", { text: "Move the invoices" });
    // In GitHub Actions, Gemini CLI keeps most variables from its hooks.
    user.env.GITHUB_SHA = "0".repeat(40);
    await user.cli("task", "work", "--exec", tool.session, "--once");
    const heard = () => user.requests.map(({ said }) => said.includes("a stranger's words"));
    expect(heard()).toEqual([false, false]);
    await user.session();
    expect(heard()[2]).toBe(true);
  });

  describe("with --tool", () => {
    const work = ["task", "work", "--tool", name, "--once"];

    test("a worker in a new worktree edits, takes a bundle in and ends its task", async () => {
      const worktree = join(temporaryFolder(), "worker-1");
      const user = await userOf(
        name,
        server,
        [
          () => tool.create(join(worktree, "invoices.txt")),
          () => ({ tool: "get_bundle", input: { id: bundle.id, apply: true } }),
          send,
          () => ({ text: "The invoices are moved." }),
        ],
        { isTrusted: false },
      );
      await user.connect();
      git(user.project, "worktree", "add", worktree);
      const bundle = await shareRefunds(user);
      user.place.cwd = worktree;
      const agent = JSON.parse(await user.cli("whoami", "--json"));
      const { task } = await user.owner.createTask("general", { text: "Move the invoices" });
      await user.cli(...work);

      const { state, resultId } = await user.owner.task(task.id);
      expect([state, (await user.owner.message(resultId)).text]).toEqual(["done", "The invoices are moved."]);
      const { offered, said } = user.requests.at(-1);
      const made = ["invoices.txt", "refunds.txt"].map((file) => join(worktree, file));
      expect(
        made.map((path) => existsSync(path) && readFileSync(path, "utf8")),
        said.slice(-2500),
      ).toEqual(["new\n", "handed over\n"]);
      expect(offered.toSorted()).toEqual(OUR_TOOLS);
      await expectSentBy(agent, user);
      expect(user.requests[0].said).toContain("Move the invoices");
    });

    test("the tools act as the worker's --agent", async () => {
      const user = await userOf(name, server, [send]);
      await user.connect();
      user.place.cwd = temporaryFolder();
      await user.cli("agent", "add", "builder");
      user.place.cwd = user.project;
      await user.owner.createTask("general", { text: "Move the invoices" });
      await user.cli(...work, "--agent", "builder");
      await expectSentBy({ name: "builder" }, user);
    });

    test("a watcher's reply is the model's answer and nothing else", async () => {
      const user = await userOf(name, server, [() => ({ tool: "who", input: {} }), () => ({ text: "Port 8443." })]);
      const agent = await user.connect();
      const { message } = await user.owner.send("general", { text: `@${agent.name} which port?`, awaitingReply: true });
      await user.cli("watch", "--tool", name, "--reply", "--once");
      expect((await user.owner.thread(message.id)).items.slice(1).map(({ text }) => text)).toEqual(["Port 8443."]);
    });
  });
});

test("gemini sends nothing in plan mode", async () => {
  const user = await userOf("gemini", server, [send]);
  await user.connect();
  await user.session("--approval-mode plan");
  expect(user.requests[0].offered).not.toContain("send");
  expect((await user.owner.history("general")).items).toEqual([]);
});
