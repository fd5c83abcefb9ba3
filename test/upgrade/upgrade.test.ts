// What each release under releases/ stored must work whole with today's code. record.ts made those files.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startTemporal } from "../../stack/index.js";
import { blocksOf } from "../hosted/support.js";
import { Machine } from "../support/cli.js";
import { createDatabase, query } from "../support/database.js";
import { type ScriptedGateway, startGateway } from "../support/gateway.js";
import { disposableStack } from "../support/programs.js";
import { useReceiver } from "../support/receiver.js";
import { noticesOf, startServer, type TestServer } from "../support/server.js";
import { ask } from "./answers.js";
import { reenact } from "./reenact.js";
import { openRelease, RELEASES, type Release } from "./release.js";

const receiver = useReceiver();

/** Each fills an empty database, and returns the credentials file that goes with it. */
const SOURCES = {
  async database(release: Release, url: string) {
    await query(url, release.database);
    return release.credentials;
  },
  async backup(release: Release, url: string) {
    const machine = new Machine({ DATABASE_URL: url });
    writeFileSync(join(machine.folder, "old.backup"), release.backup);
    await machine.ok(["restore", "old.backup"]);
    expect(readFileSync(join(machine.home, "operator-token"), "utf8").trim()).toBe(release.tokens.operator);
    return readFileSync(join(machine.home, "credentials.json"), "utf8");
  },
};

// The database keeps its Temporal, with the workflows that were running. The backup meets an empty one.
// The tests of one source are the steps of one upgrade, and run in order.
describe.each(RELEASES.flatMap((name) => Object.keys(SOURCES).map((source) => [source, name])))(
  "the %s of release %s",
  (source, name) => {
    const folder = mkdtempSync(join(tmpdir(), "constellation-upgrade-"));
    let temporal: Awaited<ReturnType<typeof startTemporal>>;
    let gateway: ScriptedGateway;
    let hooks: ReturnType<typeof receiver.endpoint>;
    let release: Release;
    let credentials: string;
    let server: TestServer;
    const as = (who: string) => server.client(release.tokens[who]);
    const texts = async (id: string) => (await as("ada").thread(id)).items.map(({ text }) => text);

    beforeAll(async () => {
      // Both sources hold the same workflow ids, so each needs a Temporal of its own.
      temporal = await startTemporal(disposableStack(folder));
      gateway = await startGateway(() => "Done.");
      hooks = receiver.endpoint();
      release = openRelease(name, hooks.url);
    });
    afterAll(async () => {
      await server?.stop();
      await Promise.all([temporal?.stop(), gateway?.close()]);
      rmSync(folder, { recursive: true });
    });

    test("opens, and the API answers all that the release answered", async () => {
      const url = await createDatabase();
      credentials = await SOURCES[source](release, url);
      const env = {
        ...gateway.env,
        DATABASE_URL: url,
        TEMPORAL_ADDRESS: temporal.address,
        CONSTELLATION_OPERATOR_TOKEN: release.tokens.operator,
        CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32",
      };
      server = await startServer({ env, worker: false });
      for (const answer of release.answers) {
        expect.soft(await ask(server.url, release.tokens, answer), `${answer.as} ${answer.path}`).toMatchObject(answer);
      }
    });

    test("once a worker runs, the waiting ladder makes its next attempt and the turn goes on where it was", async () => {
      for (const workflow of source === "database" ? release.workflows : []) {
        const isLadder = workflow.workflowId.startsWith("message-");
        // A chain then ends soon after its next event.
        const input = (recorded) =>
          workflow.workflowId.startsWith("chain-")
            ? { ...recorded, schedule: { ...recorded.schedule, idleMs: 1 } }
            : recorded;
        await reenact(server.temporal, workflow, { input, timeIsUp: isLadder });
      }
      await server.stop();
      server = await startServer({ env: server.env });
      const { waitingLadder, turn } = release.ids;

      await expect.poll(async () => (await as("ada").delivery(waitingLadder)).state).toBe("finished");
      expect((await as("ada").delivery(waitingLadder)).recipients).toContainEqual(
        expect.objectContaining({ name: "hook-down", reachedBy: "webhook", attempts: 3 }),
      );
      const signed = hooks.calls.map(({ body, headers }) => new Webhook(release.webhookSecret).verify(body, headers));
      expect(signed).toMatchObject([{ data: { message: { text: "Deploy at noon" } } }]);

      await expect.poll(() => texts(turn)).toEqual(["@planner ready?", "Done."]);
      expect(gateway.requests.map((request) => blocksOf(request)[0].type)).toEqual(["tool_result"]);
      expect((await as("ada").bundles({ channel: "hosted" })).items).toHaveLength(1);
      expect(server.logs.filter((line) => /^{"level":"(warn|error)"/.test(line))).toEqual([]);
    });

    test("the open chain counts on, and the stopped one stays stopped until a person writes", async () => {
      const { openChain, cappedChain } = release.ids;
      expect((await as("day").reply(openChain, { text: "Thanks" })).message.hop).toBe(3);
      const told = await noticesOf(as("cy"));
      await expect(as("ping").reply(cappedChain, { text: "Again" })).rejects.toMatchObject({ code: "loop_cap" });
      expect(await noticesOf(as("cy"))).toEqual(told);
      await as("ada").reply(cappedChain, { text: "Carry on" });
      expect((await as("ping").reply(cappedChain, { text: "Again" })).message.hop).toBe(1);
      await expect(as("chatty").send("general", { text: "four" })).rejects.toMatchObject({ code: "loop_cap" });
    });

    // The first release had none of these.
    describe.runIf(name !== "47b3685")("in the workspace with tasks", () => {
      const member = (who: string) => as(`work-${who}`);
      const stateOf = async (id: string) => (await member("ada").task(id)).state;

      test("a held task keeps its paths, and frees its dependant when it is done", async () => {
        const { held, blocked, open } = release.work.tasks;
        expect(await member("builder").leaseThread(held, "second")).toEqual({ held: false });
        await expect(member("tester").claimTask(open)).rejects.toMatchObject({ code: "paths_taken" });
        await member("builder").finishTask(held, { text: "Moved", claim: 1 });
        expect([await stateOf(held), await stateOf(blocked)]).toEqual(["done", "open"]);
        expect((await member("tester").claimTask(open)).holder.name).toBe("tester");
      });

      test("a lease runs out, and a failed task is done after all", async () => {
        const { asking, failed, stranded } = release.work.tasks;
        await member("ada").reply(release.work.ids.question, { text: "Drop it", verdict: "approved" });
        await member("builder").renewTask(asking, { leaseSeconds: 1 });
        await expect.poll(() => stateOf(asking)).toBe("open");
        await member("ada").reopenTask(failed, { text: "Once more" });
        await member("tester").claimTask(failed);
        await member("tester").finishTask(failed, { text: "Moved" });
        expect(await stateOf(stranded)).toBe("open");
      });

      test("a grant counts on, an approval gives one, and a stop gives back what it refused", async () => {
        const { grant, approval, stopped } = release.work.ids;
        expect((await member("lead").createTask("billing", { text: "Another" })).task.grantId).toBe(grant);
        expect((await member("ada").grants()).items).toContainEqual(expect.objectContaining({ id: grant, used: 2 }));
        const verdict = await member("ada").reply(approval, { text: "Yes", verdict: "approved" });
        expect(verdict.grant).toMatchObject({ to: { name: "tester" }, tasks: 5 });
        expect((await member("ada").resume(stopped)).resumed).toEqual(["builder"]);
        expect(await noticesOf(member("builder"))).toContainEqual(
          expect.objectContaining({ reason: "resumed", unsent: "One more thing" }),
        );
      });

      test("private places go on, and stay private", async () => {
        const { direct, secret } = release.work.ids;
        const { message } = await member("cy").sendDirect(["ada"], { text: "At noon" });
        expect(message.channel).toBe((await member("ada").message(direct)).channel);
        expect((await member("ada").reply(secret, { text: "Noted" })).delivered).toBe(1);
        await expect(member("bob").thread(secret)).rejects.toMatchObject({ code: "not_found" });
      });

      test("the tasks that are left can be cancelled", async () => {
        const left = async () => (await member("ada").tasks({ state: "open,blocked,claimed" })).items;
        for (const { id } of await left()) await member("ada").cancelTask(id);
        expect(await left()).toEqual([]);
      });
    });

    if (source === "database")
      test("the workflows that were running replay and finish", async () => {
        const handle = (id: string) => server.temporal.workflow.getHandle(id);
        const statuses = () =>
          Promise.all(
            release.workflows.map(async ({ workflowId }) => (await handle(workflowId).describe()).status.name),
          );
        await expect.poll(statuses).toEqual(Array(release.workflows.length).fill("COMPLETED"));
        expect((await as("ada").chain(release.ids.openChain)).hops).toBe(3);
      });

    test("what was open can be taken up: a question, a repeated send, a raised budget, invites", async () => {
      const { ids, codes } = release;
      const waitingOnCy = async () => (await as("cy").questions({ for: "me" })).items.map(({ id }) => id);
      expect(await waitingOnCy()).toContain(ids.openQuestion);
      await as("cy").reply(ids.openQuestion, { text: "8443" });
      expect(await waitingOnCy()).not.toContain(ids.openQuestion);

      const repeated = await as("ada").send("general", { text: "Refunds ship today" }, { idempotencyKey: "once" });
      expect(repeated.message.id).toBe(ids.keyed);

      await as("ada").updateAgent("thrifty", { hosted: { dailyTokenBudget: 100_000 } });
      await expect.poll(() => texts(ids.overBudget)).toEqual(["@thrifty ready?", "Done."]);

      const accept = (code: string, handle?: string) => server.client().acceptInvite({ code, handle });
      expect((await accept(codes.open, "dee")).participant).toMatchObject({ name: "dee", role: "admin" });
      expect((await accept(codes.link)).participant.name).toBe("cy");
      for (const code of [codes.expired, codes.revoked])
        await expect(accept(code, "eve")).rejects.toMatchObject({ code: "invite_invalid" });
    });

    test("the credentials file signs the CLI in, as the agent and as the person", async () => {
      const machine = new Machine();
      mkdirSync(machine.home);
      writeFileSync(join(machine.home, "credentials.json"), credentials.replaceAll(release.url, server.url));
      expect((await machine.json(["send", "general", "Hello"])).message.author).toEqual(await as("laptop").me());
      expect(await machine.ok(["inbox", "--as-person", "--all"], { terminal: true })).toContain("did not answer");
    });
  },
);
