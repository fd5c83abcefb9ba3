import { expect, test } from "vitest";
import { noticesOf, useServer } from "../support/server.js";
import { crew, refused } from "./support.js";

const server = useServer({ worker: false });
const TERMS = { to: "lead", tasks: 2, hours: 1, text: "Go" };

/** The lead reads the last result, sends a task, and a worker does it. */
async function handOut({ lead, one }, text = "Next") {
  await lead.inbox();
  const receipt = await lead.createTask("general", { text });
  await one.claimTask(receipt.task.id);
  await one.finishTask(receipt.task.id, { text: "Done" });
  return receipt;
}

test("without a grant a lead is stopped, told how to get one, and given its text back with it", async () => {
  const team = await crew(server);
  const { ada, lead } = team;
  for (const hop of [1, 3, 5, 7]) expect((await handOut(team)).message.hop).toBe(hop);
  await refused(handOut(team, "The fifth"), "loop_cap", "constellation grant general --to lead");
  expect((await noticesOf(ada))[0].text).toContain("constellation grant general --to lead");

  const { grant } = await ada.createGrant("general", TERMS);
  expect(await noticesOf(lead)).toMatchObject([{ reason: "resumed", unsent: "The fifth" }]);
  expect(await handOut(team)).toMatchObject({ message: { hop: 1 }, task: { grantId: grant.id } });
  expect((await ada.digest()).needsYou).toEqual([]);
});

test("a grant is for one agent and one channel, and ends by count, by time or by revoking", async () => {
  const { ada, lead, one } = await crew(server);
  await lead.createChannel({ name: "other" });
  const grantOf = async (agent, channel = "general") =>
    (await agent.createTask(channel, { text: "Work" })).task.grantId;
  const { grant } = await ada.createGrant("general", TERMS);
  expect([await grantOf(one), await grantOf(lead, "other")]).toEqual([null, null]);
  const racing = await Promise.all([1, 2, 3, 4].map(() => grantOf(lead)));
  expect(racing.filter(Boolean)).toEqual([grant.id, grant.id]);
  expect((await one.grants()).items).toMatchObject([{ used: 2, by: { name: "ada" }, to: { name: "lead" } }]);

  await ada.revokeGrant((await ada.createGrant("general", TERMS)).grant.id);
  const late = await ada.createGrant("general", TERMS);
  await server.sql("update grants set ends_at = now() where id = $1", [late.grant.id]);
  expect(await grantOf(lead)).toBeNull();
});

test("only a person gives one, and only an admin with a cap of its own", async () => {
  const { team, ada, lead, one, two } = await crew(server);
  const bob = await team.asPerson("bob");
  await refused(lead.createGrant("general", TERMS), "forbidden");
  await refused(bob.createGrant("general", { ...TERMS, loopCap: 3 }), "forbidden");
  await refused(ada.createGrant("general", { ...TERMS, tasks: 1001 }), "invalid_request");
  await refused(ada.createGrant("general", { ...TERMS, to: "bob" }), "invalid_request", "needs no grant");

  await ada.createGrant("general", { ...TERMS, loopCap: 3 });
  const { task } = await lead.createTask("general", { text: "Work" });
  await one.claimTask(task.id);
  await one.reply(task.id, { text: "Two" });
  await lead.reply(task.id, { text: "Three" });
  await refused(one.reply(task.id, { text: "Four" }), "loop_cap");
  // Neither a status nor finished work is stopped.
  expect((await one.updateMe({ status: "Capped" })).status).toBe("Capped");
  expect((await one.finishTask(task.id, { text: "Done" })).task.state).toBe("done");
  await refused(two.reopenTask(task.id, { text: "@one again" }), "loop_cap");
});

test("a person's task counts its own hops, is not unattended work, and takes 50 agents' messages", async () => {
  const { ada, lead, one, add } = await crew(server);
  await ada.updateWorkspace({ unattendedLimit: 3 });
  const id = await add("Work");
  const { message } = await lead.send("general", { text: "@one a" });
  for (const agent of [one, lead, one, lead]) await agent.reply(message.id, { text: "b" });
  await one.inbox();
  await one.claimTask(id);
  for (let count = 0; count < 50; count++) expect((await one.reply(id, { text: "Progress" })).message.hop).toBe(1);
  await refused(one.reply(id, { text: "More" }), "loop_cap", "50 messages in this task");
  await ada.reply(id, { text: "Go on" });
  await one.reply(id, { text: "More" });
});

test("a lead that only hands out tasks, and reads nothing, is within the backstop", async () => {
  const { ada, lead, add } = await crew(server);
  await ada.updateWorkspace({ unattendedLimit: 3 });
  for (const text of "abc") await add(text, {}, lead);
  await refused(add("d", {}, lead), "loop_cap", "constellation grant");
});
