import { expect, onTestFinished, test } from "vitest";
import { allPages } from "../../client/index.js";
import { expireSome } from "../../operations/workspaces/expiry.js";
import { keepRetentionScheduled } from "../../worker/upkeep.js";
import { retentionScheduleId } from "../../workflows/names.js";
import { signedInTeam } from "../cli/team.js";
import { useReceiver } from "../support/receiver.js";
import { type Someone, useServer } from "../support/server.js";

const receiver = useReceiver();
const server = useServer({
  env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1" },
  ladderSchedule: { liveMs: 1, retriesMs: [] },
});

/** Moves everything so far 40 days back. */
async function age(id: string) {
  await expect.poll(() => server.sql("select from outbox where workspace_id = $1", [id])).toEqual([]);
  for (const [table, column] of Object.entries({
    messages: "created_at",
    inbox_entries: "created_at",
    tasks: "changed_at",
    audit: "at",
  })) {
    await server.sql(`update ${table} set ${column} = ${column} - interval '40 days' where workspace_id = $1`, [id]);
  }
}

async function sweep(id: string) {
  for (let after = 0; after !== undefined; )
    after = await server.services.db.transaction(id, (tx) => expireSome(tx, after));
}

async function ackAll(...readers: Someone[]) {
  for (const reader of readers) {
    const ids = (await allPages((page) => reader.inbox(page))).map(({ id }) => id);
    if (ids.length > 0) await reader.ack(ids);
  }
}

const textsOf = async (reader: Someone) =>
  (await allPages((page) => reader.history("general", page))).map(({ text }) => text).reverse();

const rowsIn = async (table: string, id: string) =>
  (await server.sql(`select from ${table} where workspace_id = $1`, [id])).length;

test("only threads that are quiet and wait for nobody go, and the preview says so first", async () => {
  const team = await server.team();
  const { owner: ada, id } = team;
  const bot = await team.asAgent("bot");
  const send = async (text: string, more = {}) => (await ada.send("general", { text, ...more })).message;
  const finish = async ({ task }) => (await bot.claimTask(task.id)) && bot.finishTask(task.id, { text: "done" });

  await send("chatter");
  await bot.reply((await send("answered?", { awaitingReply: true })).id, { text: "yes" });
  await ada.shareBundle("general", { title: "files", files: [{ path: "a.txt", content: "12345" }] });
  await finish(await ada.createTask("general", { text: "finished" }));
  await ada.reply((await send("open?", { awaitingReply: true })).id, { text: "anyone?" });
  const needed = await ada.createTask("general", { text: "depended on" });
  await finish(needed);
  await ada.createTask("general", { text: "unfinished", dependsOn: [needed.task.id] });
  await ada.createGrant("general", { to: "bot", tasks: 1, hours: 1, text: "granted" });
  const [revived, unread] = [await send("revived"), await send("read")];
  await ackAll(ada, bot);
  await ada.reply(unread.id, { text: "unread" });
  await age(id);
  await bot.reply(revived.id, { text: "today" });
  await ackAll(ada);
  const before = await textsOf(ada);

  await sweep(id);
  const preview = { days: 30, threads: 4, messages: 6, bundles: 1, bundleBytes: 5, keptThreads: 5 };
  expect(await ada.previewRetention(30)).toEqual(preview);
  expect(await ada.previewRetention(41)).toMatchObject({ messages: 0 });
  expect(await textsOf(ada)).toEqual(before);

  expect(await ada.updateWorkspace({ retentionDays: 30 })).toMatchObject({ retentionDays: 30 });
  expect(await ada.updateWorkspace({ name: "Renamed" })).toMatchObject({ retentionDays: 30 });
  await sweep(id);
  expect(await textsOf(ada)).toEqual(before.slice(6));
  expect([await rowsIn("bundle_files", id), await rowsIn("tasks", id), await rowsIn("grants", id)]).toEqual([0, 2, 1]);
  expect((await bot.inbox()).items).toMatchObject([{ message: { text: "unread" } }]);
  expect((await ada.audit({ action: "message" })).items).toMatchObject([
    { action: "message.expire", detail: { messages: 6 } },
    { action: "message.send" },
  ]);
  expect((await ada.audit({ action: "agent.register" })).items).toHaveLength(1);
  expect((await send("next")).seq).toBe(before.length + 1);
});

test("the schedule leaves nothing of old messages and notices, in batches, and spares other workspaces", async () => {
  const [team, spared] = [await server.team(), await server.team()];
  const [bob, gone] = [await team.asPerson("bob", "admin"), await team.asAgent("gone")];
  await bob.removeParticipant("gone");
  await bob.setWebhook({ url: receiver.endpoint().url });
  await Promise.all(Array.from({ length: 220 }, () => team.owner.send("general", { text: `hi ${gone.name}` })));
  await spared.owner.send("general", { text: "kept" });
  for (const { id } of [team, spared]) await age(id);
  await ackAll(team.owner, bob);
  const tables = ["messages", "inbox_entries", "notices", "webhook_attempts", "batched_messages"];
  const counts = () => Promise.all(tables.map((table) => rowsIn(table, team.id)));
  expect(await counts()).not.toContain(0);

  await team.owner.updateWorkspace({ retentionDays: 1 });
  for (const _ of [1, 2]) await keepRetentionScheduled(server.services);
  const schedule = server.temporal.schedule.getHandle(
    retentionScheduleId(server.services.workflows.settings.taskQueue),
  );
  onTestFinished(() => schedule.delete());
  await expect.poll(counts).toEqual(tables.map(() => 0));
  expect(await textsOf(spared.owner)).toEqual(["kept"]);
  await expect(bob.updateWorkspace({ retentionDays: 0 })).rejects.toMatchObject({ code: "invalid_request" });
});

test("the command shows what would go, and sets it only for a person who says --yes", async () => {
  const { ada, owner } = await signedInTeam(server);
  const command = ["workspace", "retention"];
  expect(await ada.ok([...command, "90d"])).toContain("90 days deletes 0 threads");
  expect((await ada.run([...command, "90", "--yes"])).code).toBe(3);
  expect(await ada.json(command)).toEqual({ retentionDays: null });
  await ada.ok([...command, "90", "--yes"], { terminal: true });
  expect(await owner.workspace()).toMatchObject({ retentionDays: 90 });
  expect(await ada.ok([...command, "OFF"], { terminal: true })).toContain("everything is kept");
});
