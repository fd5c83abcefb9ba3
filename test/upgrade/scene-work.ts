// The scene's third workspace: tasks, grants, approvals, stops, and what only some may read.
import { rejects } from "node:assert/strict";
import type { Reading } from "./answers.js";
import { type Stage, until } from "./stage.js";

export type Work = Awaited<ReturnType<typeof playWork>>;

const DAY_SECONDS = 24 * 60 * 60;

/** Adds its tokens to `tokens`, each under "work-" and its name. */
export async function playWork({ client, sql }: Stage, tokens: Record<string, string>) {
  const keep = (name: string, { token }: { token?: string }) => {
    tokens[`work-${name}`] = token;
    return client(token);
  };
  const ada = keep("ada", await client(tokens.operator).createWorkspace({ name: "Work", owner: { handle: "ada" } }));
  await ada.updateWorkspace({ loopCap: 4, retentionDays: 365 });
  for (const name of ["billing", "loops", "old"]) await ada.createChannel({ name });
  await ada.createChannel({ name: "secret", private: true });
  const invite = async (handle: string, terms: object) =>
    keep(handle, await client().acceptInvite({ code: (await ada.createInvite(terms)).code, handle }));
  const bob = await invite("bob", { role: "admin", channels: ["billing"], label: "For Bob" });
  const cy = await invite("cy", { channels: ["billing"] });
  await invite("guest", { role: "guest", channels: ["billing"] });
  await ada.createInvite({ role: "guest", channels: ["billing"], label: "Not used yet" });
  const agent = async (name: string, more = {}) =>
    keep(name, await ada.registerAgent({ machine: name, name, channels: ["billing", "loops"], ...more }));
  const [lead, builder, tester] = [await agent("lead"), await agent("builder"), await agent("tester")];
  await agent("branch", { parent: "builder" });
  await agent("ci", { channels: undefined, postOnly: ["billing"], expiresInHours: 1000 });
  await builder.updateMe({ status: "Moving the invoices", description: "Writes the code" });

  // Private channels, direct conversations and an archive
  await ada.addMember("secret", "cy");
  const secret = (await cy.send("secret", { text: "The merger is on Friday" })).message.id;
  const direct = (await ada.sendDirect(["cy"], { text: "Lunch?", awaitingReply: true })).message.id;
  await ada.sendDirect(["builder"], { text: "Mind the rounding" });
  await ada.send("old", { text: "Last words" });
  await ada.updateChannel("old", { archived: true });

  // Grants and approvals
  const terms = { tasks: 5, hours: 100 };
  const grant = (await ada.createGrant("billing", { ...terms, to: "lead", text: "Split it up", loopCap: 9 })).grant.id;
  await ada.revokeGrant((await ada.createGrant("billing", { ...terms, to: "tester", text: "You too" })).grant.id);
  const askFor = async (text: string, approval: true | object = true) =>
    (await lead.send("billing", { text: `@ada ${text}`, approval })).message.id;
  await ada.reply(await askFor("may I add an index?"), { text: "Go on", verdict: "approved" });
  await ada.reply(await askFor("may I drop the table?"), { text: "No", verdict: "denied" });
  const approval = (await tester.send("loops", { text: "@ada may I hand out tests?", approval: { grant: terms } }))
    .message.id;

  // Tasks in every state
  const add = async (text: string, more = {}, by = ada) => (await by.createTask("billing", { text, ...more })).task.id;
  const claimed = async (text: string, more = {}, leaseSeconds = DAY_SECONDS) => {
    const id = await add(text, more);
    await builder.claimTask(id, { leaseSeconds });
    return id;
  };
  const done = await claimed("Add the client\nKeep it small.", { paths: ["src/client/**"] });
  await builder.reportWithBundle(done, {
    title: "The client",
    files: [{ path: "src/client/index.ts", content: "export {};\n" }],
    leftOut: [{ path: ".env", reason: "is an environment file" }],
  });
  const failed = await add("Move the ledger");
  const stranded = await add("Close the ledger", { dependsOn: [failed] });
  for (const text of ["It broke", "It broke again", "It still breaks"]) {
    await tester.claimTask(failed);
    await tester.failTask(failed, { text });
  }
  const cancelled = await add("Rewrite it all");
  await ada.cancelTask(cancelled);
  const reopened = await claimed("Write the docs");
  await builder.finishTask(reopened, { text: "Written" });
  await bob.reopenTask(reopened, { text: "Add an example" });
  const lapsed = await claimed("Tidy the imports", {}, 1);
  await until(async () => (await sql(`select from tasks where id = '${lapsed}' and state = 'open'`)).length === 1);
  const overdue = await add("Send the report", {
    assignee: "tester",
    dueAt: new Date(Date.now() + 1000).toISOString(),
  });
  await until(async () => (await sql("select from tasks where overdue_told")).length === 1);
  const held = await claimed("Move the invoices", { dependsOn: [done], paths: ["src/invoices/**"] });
  await builder.reply(held, { text: "Half way" });
  const blocked = await add("Delete the old client", { dependsOn: [done, held], assignee: "tester" });
  const asking = await claimed("Drop the old table");
  const question = (await builder.reply(asking, { text: "@ada may I drop it?", approval: true })).message.id;
  const open = await add("Round the invoices", { paths: ["src/invoices/round.ts"] }, lead);
  const hidden = (await cy.createTask("secret", { text: "Draft the letter" })).task.id;
  await builder.leaseThread(held, "first", 3600);

  // A stop that keeps what was refused
  const stopped = (await tester.send("loops", { text: "@builder begin" })).message.id;
  await ada.reply(stopped, { text: "Sort it out between you" });
  for (const next of [builder, tester, builder, tester]) await next.reply(stopped, { text: "Your turn" });
  await rejects(builder.reply(stopped, { text: "One more thing" }), { code: "loop_cap" });

  const tasks = { done, failed, stranded, cancelled, reopened, lapsed, overdue, held, blocked, asking, open, hidden };
  return { tasks, ids: { secret, direct, grant, approval, question, stopped } };
}

export function readingsOfWork({ tasks, ids }: Work): Reading[] {
  const readings: Reading[] = [];
  const read = (as: string, ...paths: string[]) => readings.push(...paths.map((path) => ({ as: `work-${as}`, path })));
  read("ada", "/workspace", "/participants", "/invites", "/tokens", "/bundles", "/audit?limit=200", "/grants");
  read("ada", "/questions", "/digest?since=12h&detail=full", "/channels/old/messages", "/channels/secret/members");
  for (const id of Object.values(tasks)) read("ada", `/tasks/${id}`, `/threads/${id}`);
  for (const id of Object.values(ids)) read("ada", `/threads/${id}`);
  read("ada", "/channels/billing/messages?limit=200", `/threads/${ids.stopped}/chain`);
  for (const as of ["ada", "bob", "cy", "guest", "builder", "tester", "lead"]) {
    read(as, "/channels", "/tasks", "/inbox?limit=200", "/search?q=merger");
    read(as, `/messages/${ids.secret}`, `/messages/${ids.direct}`);
  }
  read("ci", "/inbox");
  return readings;
}
