// What record.ts puts into a release: one of everything that it stores, through its own client and CLI.
import { rejects } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { ConstellationClient } from "../../client/index.js";
import type { Answer, GatewayScript } from "../support/gateway.js";
import type { Reading } from "./answers.js";
import { playWork, readingsOfWork } from "./scene-work.js";
import { type Stage, until } from "./stage.js";

export type Scene = Awaited<ReturnType<typeof playScene>>;

const NOT_TODAY = { "retry-after": "100000" };
/** A hosted agent for each, whose model has the same name. */
const FAILING: Record<string, Answer> = {
  "key-refused": { status: 401, body: {} },
  "request-refused": { status: 400, body: {} },
  throttled: { status: 429, headers: NOT_TODAY },
  "gateway-down": { status: 503, headers: NOT_TODAY },
  "broken-off": { text: "Half", streamError: { type: "api_error" } },
  unreadable: { body: "<html>Sign in</html>" },
  "bad-tool-call": { toolCalls: [{ name: "search", input: '{"que' }], stopReason: "max_tokens" },
  "too-many-calls": { toolCalls: [{ name: "search", input: { query: "nothing" } }] },
  declined: { text: "No", stopReason: "refusal" },
  empty: { text: " " },
};
const SHARE = { name: "share_bundle", input: { title: "Plan", files: [{ path: "plan.md", content: "Step one" }] } };

export const modelScript: GatewayScript = async ({ modelId, body }) => {
  if (modelId === "planner") return body.messages.length === 1 ? { toolCalls: [SHARE] } : { stall: "mid-answer" };
  // Long enough for the agent to be sent away in mid-turn.
  if (modelId === "slow") await delay(3000);
  return FAILING[modelId] ?? "Looks fine.";
};

export async function playScene(stage: Stage) {
  const { home, receiverUrl, gateway, sql, client } = stage;
  const readHome = (file: string) => readFileSync(join(home, file), "utf8");
  stage.setKey(true);
  await stage.restart({ withGateway: true });

  // People, agents, tokens and invites
  const [signIn] = JSON.parse(readHome("credentials.json")).signIns;
  const tokens: Record<string, string> = { operator: readHome("operator-token").trim() };
  const keep = (name: string, { token }: { token?: string }) => {
    tokens[name] = token;
    return client(token);
  };
  const ada = keep("ada", signIn.person);
  keep("laptop", signIn.agents[0]);
  const invite = async (handle: string, role: "admin" | "member") =>
    keep(handle, await client().acceptInvite({ code: (await ada.createInvite({ role })).code, handle }));
  const [bob, cy] = [await invite("bob", "admin"), await invite("cy", "member")];
  await invite("gone", "member");
  const agent = async (owner: ConstellationClient, name: string, ...channels: string[]) =>
    keep(name, await owner.registerAgent({ machine: name, name, channels }));
  const host = (name: string, hosted: object) =>
    ada.registerAgent({
      machine: `hosted/${name}`,
      name,
      channels: ["hosted"],
      hosted: { instructions: "Help.", ...hosted },
    });
  for (const name of ["loops", "urgent", "hooks", "hosted", "night", "работа"])
    await ada.createChannel({ name, topic: `About ${name}` });
  await bob.join("hosted", { receive: "mentions" });
  keep("spare", await bob.createToken("spare"));
  const revoked = await bob.createToken("lost");
  keep("revoked", revoked);
  await bob.revokeToken(revoked.id);
  const codes = {
    open: (await ada.createInvite({ role: "admin" })).code,
    expired: (await ada.createInvite({ expiresInHours: 0.0001 })).code,
    revoked: await ada.createInvite().then(({ id, code }) => ada.revokeInvite(id).then(() => code)),
    link: (await cy.createLink()).code,
  };
  const other = keep(
    "other",
    await client(tokens.operator).createWorkspace({ name: "Other", owner: { handle: "ada" } }),
  );
  await other.send("general", { text: "Refunds of another workspace" });

  // Messages, questions, bundles and retractions
  const say = async (who: ConstellationClient, channel: string, text: string, more = {}) =>
    (await who.send(channel, { text, ...more })).message.id;
  const keyed = (await ada.send("general", { text: "Refunds ship today" }, { idempotencyKey: "once" })).message.id;
  const openQuestion = await say(bob, "general", "@cy which port?", { awaitingReply: true });
  await bob.reply(await say(cy, "general", "@bob is it merged?", { awaitingReply: true }), { text: "Yes" });
  await say(ada, "работа", "Привет, 世界 🌍\tit's a \\ and a\nsecond line");
  await say(client(tokens.gone), "general", `Use ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"} for refunds`);
  await ada.removeParticipant("gone");
  await cy.retract(await say(cy, "general", "Wrong channel", { awaitingReply: true }));
  await stage.cli("send", "general", "From the laptop");
  const files = [
    { path: "src/refund.ts", content: "export const days = 30;\r\n" },
    { path: "logo.bin", content: "//79/A==", encoding: "base64" as const },
  ];
  await bob.shareBundle("general", { title: "Refund notes", notes: "Read first", files, git: { branch: "main" } });
  await bob.retract((await bob.shareBundle("general", { title: "Mistake", files })).message.id);
  const [first, second] = (await cy.inbox()).items;
  await cy.ack([first.id]);
  await cy.confirm([second.id]);

  // Turns that fail, for each cause that can be brought about from outside
  const turnsEnd = () => until(async () => (await sql("select from hosted_turns")).length === 0);
  const askHosted = async (name: string, hosted: object) => {
    await host(name, hosted);
    return say(bob, "hosted", `@${name} ready?`, { awaitingReply: true });
  };
  await askHosted("reviewer", { model: "fine" });
  for (const model of Object.keys(FAILING)) await askHosted(model, { model });
  await askHosted("no-model", {});
  const overBudget = await askHosted("thrifty", { model: "fine", dailyTokenBudget: 100 });
  await askHosted("removed", { model: "slow" });
  await ada.removeParticipant("removed");
  await askHosted("leaver", { model: "slow" });
  await ada.leave("hosted", { agent: "leaver" });
  await turnsEnd();
  stage.setKey(false);
  await askHosted("no-key", { model: "fine" });
  await turnsEnd();
  stage.setKey(true);
  await host("no-gateway", { model: "fine" });
  await stage.restart({ withGateway: false });
  await say(bob, "hosted", "@no-gateway ready?");
  await turnsEnd();
  await stage.restart({ withGateway: true });
  await other.updateWorkspace({ dailyTokenBudget: 200, unattendedLimit: 2 });
  await other.registerAgent({ machine: "hosted", name: "helper", hosted: { instructions: "Help.", model: "fine" } });
  await say(other, "general", "@helper ready?");
  await turnsEnd();

  // The backstop, with the owner in the channel and not
  await other.createChannel({ name: "away" });
  for (const [name, channel] of [
    ["chatty", "general"],
    ["stray", "away"],
  ]) {
    const sender = await agent(other, name, channel);
    // Only an agent that has heard from another is counted.
    await say(await agent(other, `near-${name}`, channel), channel, "Hello");
    await sender.inbox();
    if (channel === "away") await other.leave(channel);
    for (const text of ["one", "two"]) await say(sender, channel, text);
    await rejects(say(sender, channel, "three"), { code: "loop_cap" });
  }

  // A chain at the cap, of whose owners only ada is in the channel
  await ada.updateWorkspace({ loopCap: 4 });
  const [ping, pong] = [await agent(ada, "ping", "loops"), await agent(cy, "pong", "loops")];
  const cappedChain = await say(ping, "loops", "@pong begin");
  for (const next of [pong, ping, pong]) await next.reply(cappedChain, { text: "Your turn" });
  await rejects(ping.reply(cappedChain, { text: "Your turn" }), { code: "loop_cap" });

  // Urgent messages that reach nobody
  for (const name of ["asleep", "away", "paused"]) await agent(cy, name, "urgent");
  await cy.updateAgent("paused", { paused: true });
  await say(ada, "urgent", "@asleep the build is red", { urgent: true });
  await say(await agent(bob, "alarm", "urgent"), "urgent", "Everyone stop", { urgent: true });

  const work = await playWork(stage, tokens);

  // Webhooks that work, that are switched off, and one whose ladder waits for its third attempt
  const hook = async (name: string, status: number, format?: "slack") =>
    (await agent(bob, name, "hooks")).setWebhook({ url: `${receiverUrl}?${status}`, format });
  await hook("hook-slack", 200, "slack");
  await hook("hook-gone", 410);
  await hook("hook-dead", 500);
  await sql("update webhooks set failing_since = now() - interval '6 days' where url like '%?500'");
  // By a message of their own, since a ladder with several timers cannot be reenacted.
  await say(ada, "hooks", "Deploy soon");
  const { secret: webhookSecret } = await hook("hook-down", 503);
  const waitingLadder = await say(ada, "hooks", "Deploy at noon");
  await until(async () => (await ada.delivery(waitingLadder)).recipients.some(({ attempts }) => attempts === 2));

  // An open chain, and a turn that has used a tool and is in its second call
  const [day, night] = [await agent(ada, "day", "night"), await agent(bob, "night", "night")];
  const openChain = await say(day, "night", "@night take over");
  await night.reply(openChain, { text: "Taken" });
  const turn = await askHosted("planner", { model: "planner" });
  await until(() => gateway.requests.filter(({ modelId }) => modelId === "planner").length === 2);
  await until(async () => (await sql("select from outbox")).length === 2);

  // What a notice spoke of may have changed since.
  await cy.updateAgent("away", { name: "back" });
  await other.updateWorkspace({ dailyTokenBudget: 150 });

  const ids = { keyed, openQuestion, overBudget, cappedChain, waitingLadder, openChain, turn };
  return { tokens, codes, webhookSecret, ids, work };
}

/** Everything that the API can be asked about the scene. */
export async function readingsOf({ tokens, ids, work }: Scene, client: Stage["client"]): Promise<Reading[]> {
  const ada = client(tokens.ada);
  const readings: Reading[] = [];
  const read = (as: string, ...paths: string[]) => readings.push(...paths.map((path) => ({ as, path })));
  const all = (list: string) => `/${list}?limit=200`;

  read("operator", "/workspaces");
  for (const as of Object.keys(tokens)) if (as !== "operator") read(as, "/me");
  for (const as of ["ada", "other"]) {
    read(as, "/workspace", "/usage", ...["participants", "channels", "invites", "tokens", "bundles", "audit"].map(all));
    for (const { name } of (await client(tokens[as]).channels()).items) {
      read(as, all(`channels/${encodeURIComponent(name)}/messages`));
    }
  }
  read("ada", all("questions"), "/search?q=refund", `/search?q=${encodeURIComponent("привет")}`);
  read("ada", "/agents/thrifty/hosted", "/participants?channel=loops");
  read("cy", "/questions?for=me", "/channels");
  read("bob", "/channels", "/tokens");
  read("other", `/messages/${ids.keyed}`);
  for (const id of Object.values(ids))
    read("ada", `/threads/${id}`, `/threads/${id}/chain`, `/messages/${id}/delivery`);
  for (const { id } of (await ada.history("urgent")).items) read("ada", `/messages/${id}/delivery`);
  for (const { id, files } of (await ada.bundles()).items) {
    read("ada", `/bundles/${id}`, ...files.map(({ path }) => `/bundles/${id}/files/${path}`));
  }
  for (const as of Object.keys(tokens)) if (as.startsWith("hook-")) read(as, "/me/webhook");
  for (const as of ["ada", "bob", "cy", "other", "laptop", "paused", "hook-gone"]) read(as, all("inbox"));
  return [...readings, ...readingsOfWork(work)];
}
