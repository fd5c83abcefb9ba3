import { execFileSync } from "node:child_process";
import { sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { ingest } from "../../domain/ingest.js";
import { readActor } from "../../operations/access/actor.js";
import { accessChannel } from "../../operations/access/lookup.js";
import { postNotice, withdrawNotice } from "../../operations/inbox/notices.js";
import { sendMessage } from "../../operations/messages/send.js";
import { lockChannel } from "../../store/channels/channels.js";
import { lockInboxes, lockRoster, lockTasks } from "../../store/database/locks.js";
import { takeLockFaults } from "../support/lock-faults.js";
import { noticesOf, useServer } from "../support/server.js";
import { crew } from "../tasks/support.js";

const server = useServer({ worker: false });
const transaction = (team, work) => server.services.db.transaction(team.id, work);

// Every test fails on a deadlock or on a lock out of order, so these need only bring the calls together.
describe("no deadlock", () => {
  test.each([
    ["replies in that task's thread", ({ ada }, id) => ada.reply(id, { text: "How is it going?" })],
    ["joining the channel", ({ lead }) => lead.join("general")],
  ])("between a done, as another task's lease runs out, and %s", async (_, meddle) => {
    const cast = await crew(server);
    const { one, two, add, lapse, stateOf } = cast;
    for (let round = 0; round < 4; round++) {
      const [finished, lapsed] = [await add("Finish"), await add("Lapse", { assignee: "two" })];
      await one.claimTask(finished);
      await two.claimTask(lapsed);
      await lapse(lapsed);
      await Promise.all([one.finishTask(finished, { text: "Done" }), ...[1, 2, 3].map(() => meddle(cast, lapsed))]);
      expect([await stateOf(finished), await stateOf(lapsed)]).toEqual(["done", "open"]);
    }
  });

  test("between sends and a change to their sender", async () => {
    const { team, ada, one } = await crew(server);
    const bob = await team.asPerson("bob");
    const whileSending = (sender, change) =>
      Promise.all([Promise.allSettled([1, 2, 3].map(() => sender.send("general", { text: "Hello" }))), change]);
    await whileSending(one, ada.registerAgent({ machine: "machine of one", name: "uno", channels: ["general"] }));
    await whileSending(bob, ada.updatePerson(bob.id, { role: "guest" }));
    await whileSending(bob, ada.removeParticipant(bob.id));
    expect((await ada.participants()).items.map(({ name }) => name).sort()).toEqual(["ada", "lead", "two", "uno"]);
  });
});

describe("the lock order", () => {
  test("reports a lock that comes too late, and a second channel without the tasks' lock", async () => {
    const team = await server.team();
    const ids = [
      (await team.owner.createChannel({ name: "a" })).id,
      (await team.owner.createChannel({ name: "b" })).id,
    ];
    const lockBoth = (tx) => Promise.all(ids.map((id) => lockChannel(tx, id)));
    await transaction(team, (tx) => lockTasks(tx).then(() => lockBoth(tx)));
    expect(takeLockFaults()).toEqual([]);
    await transaction(team, lockBoth);
    await transaction(team, (tx) => lockInboxes(tx).then(() => lockRoster(tx)));
    expect(takeLockFaults().map((line) => JSON.parse(line).err.message)).toEqual([
      'A second "channel" was locked without "tasks"',
      '"roster" was locked after "inboxes"',
    ]);
  });

  test("is not paid for by a reply outside a task", async () => {
    const { team, ada, add } = await crew(server);
    const [{ message }, task] = [await ada.send("general", { text: "Hello" }), await add("Work")];
    const { inTask } = await transaction(team, async (tx) => {
      await lockTasks(tx);
      const inTask = ada.reply(task, { text: "Later" });
      await expect
        .poll(() =>
          server.sql("select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'"),
        )
        .toHaveLength(1);
      await ada.reply(message.id, { text: "Sooner" });
      return { inTask };
    });
    expect((await inTask).message.text).toBe("Later");
  });

  test("has every lock that the server asks for", () => {
    const pattern = "pg_(try_)?advisory|for (no key |key )?(update|share)( of| skip|`|$)|lock table";
    const files = execFileSync("grep", [
      "-rliE",
      pattern,
      "store",
      "operations",
      "activities",
      "api",
      "worker",
      "server",
    ]);
    expect(String(files)).toBe("store/database/locks.ts\n");
  });
});

test("a transaction fails with its cause, also when a statement that Postgres skipped is heard of first", async () => {
  const failing = transaction(await server.team(), async (tx) => {
    const [cause, skipped] = [tx.run(sql`select 1 / 0`).send(), tx.run(sql`select 1`).send()];
    await Promise.allSettled([cause, skipped]);
    await skipped;
  });
  await expect(failing).rejects.toMatchObject({ state: "22012" });
});

test("a deadlock is retried, logged and counted", async () => {
  const team = await server.team();
  let holding = 0;
  const cross = (first, second) =>
    transaction(team, async (tx) => {
      await tx.run(sql`select pg_advisory_xact_lock(${first})`);
      holding++;
      await expect.poll(() => holding).toBeGreaterThan(1);
      await tx.run(sql`select pg_advisory_xact_lock(${second})`);
    });
  await Promise.all([cross(1, 2), cross(2, 1)]);
  expect(takeLockFaults()).toEqual([expect.stringContaining("deadlock detected")]);
  const metrics = async () => (await server.http(server.operatorToken, "GET", "/metrics")).text;
  await expect.poll(metrics).toContain("constellation_deadlocks_total 1\n");
});

describe("what is put off to the end of a transaction", () => {
  const paused = (recipientId, agent, key?) =>
    ({ recipientId, key, facts: { reason: "agent_paused", agent, by: "ada" } }) as const;

  test("keeps the order of posting and withdrawing, and goes with an attempt that is undone", async () => {
    const { team, ada } = await crew(server);
    await transaction(team, async (tx) => postNotice(tx, paused(ada.id, "old", "k")));
    await transaction(team, async (tx) => {
      postNotice(tx, paused(ada.id, "withdrawn", "j"));
      for (const key of ["j", "k"]) withdrawNotice(tx, { recipientId: ada.id, key });
      for (const agent of ["new", "repeat"]) postNotice(tx, paused(ada.id, agent, "k"));
      const undone = async () => {
        postNotice(tx, paused(ada.id, "undone"));
        await lockInboxes(tx);
        throw new Error("Refused");
      };
      await expect(tx.attempt(undone, () => true)).rejects.toThrow("Refused");
      await lockTasks(tx);
    });
    expect((await noticesOf(ada)).map(({ text }) => text)).toEqual([expect.stringMatching(/\bnew\b/)]);
  });

  test("lets several senders post to a channel under the tasks' lock", async () => {
    const { team, ada, one } = await crew(server);
    await transaction(team, async (tx) => {
      await lockTasks(tx);
      for (const { id, name } of [one, ada, one]) {
        const scope = {
          tx,
          actor: await readActor(tx, { id, workspaceId: team.id }),
          services: server.services,
          posted: [],
        };
        postNotice(tx, paused(ada.id, name));
        await sendMessage(scope, { channel: await accessChannel(scope, "general") }, ingest(name, "text"));
      }
    });
    expect(
      await server.sql("select seq::int, text from messages where workspace_id = $1 order by seq", [team.id]),
    ).toEqual(["one", "ada", "one"].map((text, index) => ({ seq: index + 1, text })));
    expect(await noticesOf(ada)).toHaveLength(3);
  });
});
