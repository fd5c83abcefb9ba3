import { describe, expect, test } from "vitest";
import { OPERATIONS } from "../../operations/index.js";
import { isOpen } from "../../operations/operation.js";
import { upkeep } from "../../operations/upkeep.js";
import { useReceiver } from "../support/receiver.js";
import { inboxTexts, noticesOf, useServer } from "../support/server.js";
import { laddersDone, refused, withPrivateChannel } from "./support.js";

const HOUR = 3_600_000;
const receiver = useReceiver();
const server = useServer({
  env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32" },
  ladderSchedule: { liveMs: 10, retriesMs: [10] },
});

/** Moves a day on for the workspace's tokens and what ends with them. */
async function aDayLater(workspaceId: string) {
  for (const [table, column] of [
    ["webhooks", "ends_at"],
    ["invites", "expires_at"],
    ["tokens", "expires_at"],
  ]) {
    await server.sql(`update ${table} set ${column} = ${column} - interval '1 day' where workspace_id = $1`, [
      workspaceId,
    ]);
  }
}

describe("a post-only token", () => {
  test("sends, replies and shares in the named channels, and in no others", async () => {
    const { ivy, ian } = await withPrivateChannel(server);
    const elsewhere = (await ivy.send("general", { text: "Hello" })).message;
    const own = await ivy.createToken("ci", { postOnly: ["merger"] });
    const agent = await ivy.registerAgent({ machine: "ci", name: "ci", postOnly: ["merger"] });
    for (const ci of [server.client(own.token), server.client(agent.token)]) {
      const { message, offline, notReached } = await ci.send("merger", { text: "@ian @bob red" });
      expect({ offline, notReached }).toMatchObject({ offline: [], notReached: [{ name: "bob", reason: "unknown" }] });
      await ci.reply(message.id, { text: "green" });
      await ci.shareBundle("merger", { title: "Log", files: [{ path: "log.txt", content: "ok" }] });
      await refused(ci.message(message.id), "forbidden", "can only post");
      await refused(ci.send("general", { text: "red" }), "not_found");
      await refused(ci.reply(elsewhere.id, { text: "red" }), "not_found");
    }
    expect((await ian.inbox({ channel: "merger" })).pending).toBe(6);
    expect((await ivy.tokens()).items.map(({ postOnly }) => postOnly)).toEqual([null, ["merger"], ["merger"]]);

    await ivy.leave("merger");
    for (const { token } of [own, agent])
      await refused(server.client(token).send("merger", { text: "red" }), "not_found");
  });

  test("opens no operation but those that post, and the one that says whose it is", () => {
    const open = OPERATIONS.filter((declared) => !isOpen(declared) && declared.who === "any token");
    expect(open.map(({ route }) => route).sort()).toEqual([
      "GET /me",
      "POST /channels/:name/bundles",
      "POST /channels/:name/messages",
      "POST /threads/:id/bundles",
      "POST /threads/:id/replies",
    ]);
  });

  test("does not make its holder the same person in another workspace", async () => {
    const [here, there] = [await server.team(), await server.team()];
    const { token } = await here.owner.createToken("ci", { postOnly: ["general"] });
    const { code } = await there.owner.createInvite();
    await refused(server.client(token).acceptInvite({ code, handle: "eve" }), "forbidden");
  });
});

describe("a token that expires", () => {
  test("is refused once it has, and makes nothing that outlasts it", async () => {
    const { id, owner: ada } = await server.team();
    const { token, expiresAt } = await ada.createToken("short", { expiresInHours: 2 });
    expect((Date.parse(expiresAt) - Date.now()) / HOUR).toBeCloseTo(2, 1);
    const short = server.client(token);
    const child = await short.createToken("child", { expiresInHours: 100 });
    const agent = await short.registerAgent({ machine: "laptop" });
    const invite = await short.createInvite();
    expect([child, agent, invite].map((made) => made.expiresAt)).toEqual([expiresAt, expiresAt, expiresAt]);
    await refused(short.createLink(), "forbidden");

    await aDayLater(id);
    for (const ended of [token, child.token, agent.token]) {
      await refused(server.client(ended).send("general", { text: "Late" }), "unauthenticated", "has expired");
    }
    await refused(server.client().acceptInvite({ code: invite.code, handle: "late" }), "invite_invalid");
    expect((await ada.tokens()).items).toMatchObject([{ current: true }]);
  });

  test("its stream and webhook carry nothing more, and upkeep tells the owner once", async () => {
    const { id, owner: ada } = await server.team();
    const bot = server.client((await ada.registerAgent({ machine: "m", name: "bot", expiresInHours: 1 })).token);
    const endpoint = receiver.endpoint();
    await bot.setWebhook({ url: endpoint.url });
    await ada.send("general", { text: "In time" });
    const stream = bot.watch({ confirm: false });
    expect((await stream.next()).value.message.text).toBe("In time");
    await upkeep(server.services.db);
    await laddersDone(server, id);
    expect(await noticesOf(ada)).toEqual([]);

    await aDayLater(id);
    await ada.send("general", { text: "Too late" });
    await refused(stream.next(), "unauthenticated", "has expired");
    await laddersDone(server, id);
    expect(endpoint.entries().map(({ message }) => message.text)).toEqual(["In time"]);

    await Promise.all([upkeep(server.services.db), upkeep(server.services.db)]);
    expect(await noticesOf(ada)).toMatchObject([
      { reason: "webhook_disabled", participant: "bot", cause: "token_ended" },
    ]);
  });
});

describe("what a token set up ends with it", () => {
  test.each(["replaced", "revoked"])("an agent's webhook, when the token is %s", async (fate) => {
    const { id, owner: ada, asAgent } = await server.team();
    const bot = await asAgent("bot");
    const [old, fresh] = [receiver.endpoint(), receiver.endpoint()];
    await bot.setWebhook({ url: old.url });
    if (fate === "revoked") await ada.revokeToken((await bot.tokens()).items[0].id);
    const renewed = await asAgent("bot");
    await ada.send("general", { text: "Not for the old address" });
    await laddersDone(server, id);
    expect(await noticesOf(ada)).toMatchObject([
      { reason: "webhook_disabled", participant: "bot", cause: "token_ended" },
    ]);
    expect(await inboxTexts(renewed)).toEqual(["Not for the old address"]);

    await renewed.setWebhook({ url: fresh.url });
    await ada.send("general", { text: "For the new one" });
    await laddersDone(server, id);
    expect([old.calls.length, fresh.calls.length]).toEqual([0, 1]);
  });

  test("a person's webhook, invites and links, but not those of their other tokens", async () => {
    const { owner: ada } = await server.team();
    const [lost, spare] = [await ada.createToken("lost"), await ada.createToken("spare")];
    const thief = server.client(lost.token);
    await thief.setWebhook({ url: receiver.endpoint().url });
    const stolen = [await thief.createInvite({ role: "owner" }), await thief.createLink()];
    const honest = await ada.createInvite();

    await ada.revokeToken(spare.id);
    expect((await ada.webhook()).disabledAt).toBeNull();
    await ada.revokeToken(lost.id);
    expect((await ada.webhook()).disabledAt).not.toBeNull();
    for (const { code } of stolen) await refused(server.client().previewInvite(code), "invite_invalid", "revoked");
    expect(await server.client().previewInvite(honest.code)).toMatchObject({ role: "member" });
    expect(await noticesOf(ada)).toMatchObject([
      { reason: "webhook_disabled" },
      { reason: "invites_revoked", count: 2 },
    ]);
  });
});

test("a webhook's retries stop when its owner leaves the private channel", async () => {
  const { id, ivy, ian } = await withPrivateChannel(server);
  const endpoint = receiver.endpoint(() => ian.leave("merger").then(() => 503));
  await ian.setWebhook({ url: endpoint.url });
  await ivy.send("merger", { text: "Private" });
  await laddersDone(server, id);
  expect(endpoint.calls).toHaveLength(1);
});
