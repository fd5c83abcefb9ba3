import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { OPERATIONS } from "../../operations/index.js";
import { noticesOf, type TestServer, useServer } from "../support/server.js";
import { namesIn, refused } from "./support.js";

const HOUR = 3_600_000;
const MIB = 1024 * 1024;
const server = useServer({
  worker: false,
  env: { CONSTELLATION_SEND_RATE: "10" },
  timeLimits: { bodyLimitMs: HOUR, uploadStallMs: HOUR },
});
const hasty = useServer({ worker: false, timeLimits: { bodyLimitMs: 1000, uploadStallMs: 1000 } });

/** A request of which the server has the head and one byte. `status` is "cut" if it loses its connection. */
async function begin(on: TestServer, token: string | undefined, route: string, body: object, length?: number) {
  const [method, path] = route.split(" ");
  const text = JSON.stringify(body);
  const call = request(`${on.url}/v1${path}`, {
    method,
    agent: false,
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      "content-type": "application/json",
      "content-length": length ?? text.length,
      expect: "100-continue",
    },
  });
  onTestFinished(() => void call.destroy());
  const status = new Promise((resolve) => {
    call.on("response", ({ statusCode }) => resolve(statusCode)).on("error", () => resolve("cut"));
  });
  await once(call, "continue");
  call.write(text.slice(0, 1));
  return { status, finish: () => call.end(text.slice(1)) && status };
}

const bundleOf = (mib: number) => ({ title: "Logs", files: [{ path: "a.txt", content: " ".repeat(mib * MIB) }] });

describe("a request that is under way", () => {
  test("is refused if its sender was removed meanwhile", async () => {
    const { owner: ada, asPerson } = await server.team();
    const eve = await asPerson("eve", "admin");
    await eve.me();
    const held = [
      await begin(server, eve.token, "POST /invites", { role: "admin" }),
      await begin(server, eve.token, "PATCH /workspace", { loopCap: 1000 }),
      await begin(server, eve.token, "POST /agents", { machine: "laptop" }),
      await begin(server, eve.token, "POST /me/tokens", {}),
      await begin(server, eve.token, "POST /channels/general/messages", { text: "Still here" }),
      await begin(server, eve.token, "POST /channels/general/bundles", bundleOf(0)),
    ];
    await ada.removeParticipant("eve");
    for (const { finish } of held) expect(await finish()).toBe(401);
    expect(await namesIn(ada.participants())).toEqual(["ada"]);
    expect((await ada.invites()).items).toMatchObject([{ state: "used" }]);
    expect((await ada.workspace()).loopCap).toBe(8);
    expect((await ada.history("general")).items).toEqual([]);
  });

  test("is refused if its sender lost the role or the token meanwhile", async () => {
    const { owner: ada, asPerson } = await server.team();
    const eve = await asPerson("eve", "admin");
    const { id, token } = await ada.createToken();
    await server.client(token).me();
    const demoted = await begin(server, eve.token, "POST /invites", { role: "admin" });
    const revoked = await begin(server, token, "POST /me/tokens", {});
    await ada.updatePerson("eve", { role: "member" });
    await ada.revokeToken(id);
    expect([await demoted.finish(), await revoked.finish()]).toEqual([403, 401]);
  });

  test("cannot accept an invite or a link whose maker was removed meanwhile", async () => {
    const { owner: ada, asPerson } = await server.team();
    const [eve] = [await asPerson("eve", "admin"), await asPerson("bob")];
    const held = [];
    for (const { code } of [await eve.createInvite({ role: "admin" }), await eve.createLink("bob")]) {
      held.push(await begin(server, undefined, "POST /invites/accept", { code, handle: "eve2" }));
    }
    await ada.removeParticipant("eve");
    for (const { finish } of held) expect(await finish()).toBe(410);
  });

  test("leaves no agent, token or open invite behind when it races with the removal", async () => {
    const { owner: ada, asPerson } = await server.team();
    const eve = await asPerson("eve", "admin");
    const make = (machine: string) => [eve.registerAgent({ machine }), eve.createInvite(), eve.createToken()];
    await Promise.allSettled([...make("a"), ada.removeParticipant("eve"), ...make("b")]);
    expect(await namesIn(ada.participants())).toEqual(["ada"]);
    expect((await ada.tokens()).items).toMatchObject([{ current: true }]);
    expect((await ada.invites()).items.map(({ state }) => state)).not.toContain("open");
  });

  test("loses its connection if its body is slow to come, with or without a token", async () => {
    const { owner: ada } = await hasty.team();
    const waiting = hasty.http(ada.token, "GET", "/v1/inbox?wait=300");
    const held = [
      await begin(hasty, ada.token, "POST /invites", { role: "admin" }),
      await begin(hasty, undefined, "POST /invites/accept", { code: "x" }),
    ];
    for (const { status } of held) expect(await status).toBe("cut");

    const bot = await ada.registerAgent({ machine: "laptop" });
    await hasty.client(bot.token).send("general", { text: "A long wait is no slow body" });
    expect((await waiting).json.items).toHaveLength(1);
  });
});

describe("an upload that stalls", () => {
  const stall = (on: TestServer, token: string) => begin(on, token, "POST /channels/general/bundles", {}, 80 * MIB);

  test("is cut, which makes room for the next", async () => {
    const { owner: ada } = await hasty.team();
    const stalled = [await stall(hasty, ada.token), await stall(hasty, ada.token)];
    for (const { status } of stalled) expect(await status).toBe("cut");
  });

  test("holds up nobody else's, however many a person and their agents make", async () => {
    const { owner: ada, asPerson, asAgent } = await server.team();
    const bob = await asPerson("bob");
    const bot = await asAgent("bot", bob);
    // Together these three would take all the room there is.
    for (const { token } of [bob, bot]) await stall(server, token);
    await begin(server, bob.token, "POST /channels/general/bundles", {}, 48 * MIB);
    await bob.me();
    expect((await ada.shareBundle("general", bundleOf(5))).bundle.files).toHaveLength(1);
  });
});

describe("a paused agent", () => {
  async function paused() {
    const team = await server.team();
    const bot = await team.asAgent("bot");
    const { message } = await bot.send("general", { text: "Before" });
    const { task } = await team.owner.createTask("general", { text: "Held" });
    await bot.claimTask(task.id);
    await team.owner.updateAgent("bot", { paused: true });
    return { ...team, ada: team.owner, bot, message, task };
  }

  test("changes nothing that others see", async () => {
    const { bot, message } = await paused();
    await refused(bot.send("general", { text: "After" }), "agent_paused", "Stop here");
    await refused(bot.createChannel({ name: "elsewhere" }), "agent_paused");
    await refused(bot.setTopic("general", "Resume me"), "agent_paused");
    await refused(bot.addMember("general", "ada"), "agent_paused");
    await refused(bot.retract(message.id), "agent_paused");
  });

  test("may call no other operation that changes anything but its own inbox, webhook, token, claims and runs", async () => {
    const { bot, message, task } = await paused();
    const said = { text: "After" };
    // These let a paused agent in, and must refuse it themselves.
    const refusing = {
      "POST /channels/:name/messages": () => bot.send("general", said),
      "POST /threads/:id/replies": () => bot.reply(message.id, said),
      "POST /direct": () => bot.sendDirect(["ada"], said),
      "POST /channels/:name/bundles": () => bot.shareBundle("general", bundleOf(0)),
      "POST /threads/:id/bundles": () => bot.replyWithBundle(message.id, bundleOf(0)),
      "POST /tasks/:id/done": () => bot.finishTask(task.id, said),
      "POST /tasks/:id/fail": () => bot.failTask(task.id, said),
      "POST /tasks/:id/bundles": () => bot.reportWithBundle(task.id, bundleOf(0), { outcome: "done" }),
    };
    for (const call of Object.values(refusing)) await refused(call(), "agent_paused");

    const allowed = OPERATIONS.filter(
      ({ route, who }) =>
        !route.startsWith("GET") && ["participant", "any token"].includes(who) && !(route in refusing),
    );
    expect(allowed.map(({ route }) => route).sort()).toEqual([
      "DELETE /me/webhook",
      "DELETE /tokens/:id",
      "PATCH /runs/:id",
      "POST /channels/:name/mark-read",
      "POST /inbox/ack",
      "POST /inbox/ack-rest",
      "POST /inbox/confirm",
      "POST /tasks/:id/release",
      "POST /threads/:id/lease/release",
    ]);
  });

  test("cannot undo its pause, and a new token does not", async () => {
    const { bot, asAgent } = await paused();
    await refused(bot.updateAgent("bot", { paused: false }), "forbidden");
    await refused(bot.registerAgent({ machine: "other" }), "forbidden");
    await refused(bot.createToken(), "forbidden");
    await refused(bot.createLink(), "forbidden");
    await refused(bot.createInvite(), "forbidden");
    await refused((await asAgent("bot")).send("general", { text: "After" }), "agent_paused");
  });

  test("uses up its send rate by trying, and writes two audit rows for it", async () => {
    const { ada, bot } = await paused();
    const tries = Array.from({ length: 40 }, () =>
      server.http(bot.token, "POST", "/v1/channels/general/messages", { text: "Again" }),
    );
    const statuses = (await Promise.all(tries)).map(({ status }) => status);
    expect(statuses.sort()).toEqual([...Array(9).fill(403), ...Array(31).fill(429)]);
    expect((await ada.audit({ action: "refusal" })).items).toMatchObject([
      { action: "refusal.rate_limited" },
      { action: "refusal.agent_paused" },
    ]);
  });
});

describe("being told", () => {
  test("an owner hears who paused, resumed or removed their agent, unless they did", async () => {
    const { owner: ada, asPerson, asAgent } = await server.team();
    const bob = await asPerson("bob");
    const bot = await asAgent("bot", bob);
    for (const by of [bob, ada]) for (const paused of [true, false]) await by.updateAgent("bot", { paused });
    await ada.removeParticipant("bot");
    expect(await noticesOf(bob)).toMatchObject(
      ["agent_paused", "agent_resumed", "agent_removed"].map((reason) => ({ reason, agent: "bot", by: "ada" })),
    );
    await refused(bot.me(), "unauthenticated", "bot was removed from the workspace by ada. Stop here");
  });

  test("a removed person hears who did it, also in mid-wait", async () => {
    const { owner: ada, asPerson } = await server.team();
    const bob = await asPerson("bob");
    const waiting = server.http(bob.token, "GET", "/v1/inbox?wait=300");
    await expect.poll(async () => (await ada.participants()).items[1].online).toBe(true);
    await ada.removeParticipant("bob");
    expect((await waiting).json).toMatchObject({
      status: 401,
      detail: expect.stringContaining("removed from the workspace by ada"),
    });
  });

  test("a new role revokes the invites that it could not make, and says so", async () => {
    const { owner: ada, asPerson } = await server.team();
    const bob = await asPerson("bob", "admin");
    await bob.createInvite({ role: "member" });
    await bob.createInvite({ role: "admin" });
    const states = async () => (await ada.invites()).items.slice(0, -1).map(({ role, state }) => `${role} ${state}`);

    expect((await ada.updatePerson("bob", { role: "owner" })).revokedInvites).toBeUndefined();
    expect(await states()).toEqual(["admin open", "member open"]);
    expect(await noticesOf(bob)).toEqual([]);

    await bob.createInvite({ role: "owner" });
    expect((await ada.updatePerson("bob", { role: "admin" })).revokedInvites).toBe(1);
    expect(await states()).toEqual(["owner revoked", "admin open", "member open"]);
    expect(await noticesOf(bob)).toMatchObject([{ reason: "invites_revoked", count: 1, role: "admin" }]);

    expect((await ada.updatePerson("bob", { role: "member" })).revokedInvites).toBe(2);
    expect(await states()).toEqual(["owner revoked", "admin revoked", "member revoked"]);
  });

  test("an admin's link for a member does not outlast the member's promotion, or the admin's role", async () => {
    const { owner: ada, asPerson } = await server.team();
    const [eve] = [await asPerson("eve", "admin"), await asPerson("bob"), await asPerson("cy")];
    const [forBob, forCy] = [await eve.createLink("bob"), await eve.createLink("cy")];
    await ada.updatePerson("bob", { role: "owner" });
    await refused(server.client().acceptInvite({ code: forBob.code }), "invite_invalid");
    await ada.updatePerson("eve", { role: "member" });
    await refused(server.client().acceptInvite({ code: forCy.code }), "invite_invalid");
  });
});
