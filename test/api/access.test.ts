import { describe, expect, test } from "vitest";
import { inboxTexts, useServer } from "../support/server.js";

const server = useServer({ worker: false });
const refusal = (code: string) => ({ code });

describe("workspaces", () => {
  test("only the operator creates one, and it starts with #general and its owner", async () => {
    const body = { name: " Acme ", owner: { handle: "@Ada" } };
    const { json } = await server.http(server.operatorToken, "POST", "/v1/workspaces", body);
    expect(json).toMatchObject({
      workspace: { name: "Acme", loopCap: 8, unattendedLimit: 200 },
      participant: { kind: "person", name: "ada", display: "ada", role: "owner" },
    });
    expect((await server.client(json.token).channels()).items).toMatchObject([{ name: "general", joined: true }]);
    expect((await server.http(json.token, "POST", "/v1/workspaces", body)).status).toBe(403);
    expect((await server.http(server.operatorToken, "GET", "/v1/me")).status).toBe(401);
  });

  test("its limits are for admins who are people", async () => {
    const team = await server.team();
    for (const caller of [await team.asAgent("bot"), await team.asPerson("bo")]) {
      await expect(caller.updateWorkspace({ loopCap: 99 })).rejects.toMatchObject(refusal("forbidden"));
    }
    const admin = await team.asPerson("cy", "admin");
    expect(await admin.updateWorkspace({ loopCap: 3 })).toMatchObject({ loopCap: 3, unattendedLimit: 200 });
  });

  test("it always keeps an owner, even when two leave at once", async () => {
    const team = await server.team();
    await expect(team.owner.removeParticipant("ada")).rejects.toMatchObject(refusal("last_owner"));
    await expect(team.owner.updatePerson("ada", { role: "admin" })).rejects.toMatchObject(refusal("last_owner"));
    const bo = await team.asPerson("bo", "owner");
    const results = await Promise.allSettled([team.owner.removeParticipant("ada"), bo.removeParticipant("bo")]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test("erasing one leaves no row of it, and no other is touched", async () => {
    const [doomed, kept] = [await server.team(), await server.team()];
    for (const team of [doomed, kept]) await (await team.asAgent("bot")).send("general", { text: "hi" });
    await server.operator.deleteWorkspace(doomed.id);
    for (const { tablename } of await server.sql("select tablename from pg_tables where schemaname = 'public'")) {
      expect(await server.sql(`select from ${tablename} where workspace_id = $1`, [doomed.id]), tablename).toEqual([]);
    }
    expect(await inboxTexts(kept.owner)).toEqual(["hi"]);
  });
});

describe("invites", () => {
  test("one gives its role, once, even to people who race for it", async () => {
    const team = await server.team();
    const { code, url } = await team.owner.createInvite({ role: "admin" });
    expect(url).toBe(`${server.url}/join#${code}`);
    const results = await Promise.allSettled(
      ["bo", "cy", "di"].map((handle) => server.client().acceptInvite({ code, handle })),
    );
    const outcomes = results.map((result) =>
      result.status === "fulfilled" ? result.value.participant.role : result.reason.code,
    );
    expect(outcomes.sort()).toEqual(["admin", "invite_invalid", "invite_invalid"]);
    expect((await team.owner.invites()).items).toMatchObject([{ state: "used", createdBy: "ada" }]);
  });

  test("a taken handle does not use it up", async () => {
    const team = await server.team();
    await team.asAgent("bot");
    const { code } = await team.owner.createInvite();
    for (const handle of ["ADA", "@bot"]) {
      await expect(server.client().acceptInvite({ code, handle })).rejects.toMatchObject(refusal("name_taken"));
    }
    expect((await server.client().acceptInvite({ code: ` ${code}\r\n`, handle: "bo" })).participant.role).toBe(
      "member",
    );
  });

  test("an expired, revoked or orphaned one says why it fails", async () => {
    const team = await server.team();
    const admin = await team.asPerson("bo", "admin");
    const [expired, revoked, orphaned] = [
      await team.owner.createInvite(),
      await team.owner.createInvite(),
      await admin.createInvite(),
    ];
    await server.sql("update invites set expires_at = now() where id = $1", [expired.id]);
    await team.owner.revokeInvite(revoked.id);
    await team.owner.removeParticipant("bo");
    for (const [{ code }, cause] of [
      [expired, "expired"],
      [revoked, "revoked"],
      [orphaned, "revoked"],
      [{ code: "x" }, "not known"],
    ]) {
      await expect(server.client().acceptInvite({ code, handle: "new" })).rejects.toMatchObject({
        status: 410,
        message: expect.stringContaining(cause),
      });
    }
  });

  test("nobody invites, promotes or signs in above their own role", async () => {
    const team = await server.team();
    const [admin, member, agent] = [
      await team.asPerson("bo", "admin"),
      await team.asPerson("cy"),
      await team.asAgent("bot"),
    ];
    const ownersToken = (await team.owner.tokens()).items.find(({ current }) => current);
    const attempts = [
      () => admin.createInvite({ role: "owner" }),
      () => admin.updatePerson("bo", { role: "owner" }),
      () => admin.updatePerson("ada", { role: "member" }),
      () => admin.removeParticipant("ada"),
      () => admin.createLink("ada"),
      () => admin.revokeToken(ownersToken.id),
      () => member.createInvite(),
      () => member.invites(),
      () => member.updatePerson("cy", { role: "admin" }),
      () => member.createLink("bo"),
      () => member.removeParticipant("bot"),
      () => member.updateAgent("bot", { name: "mine" }),
      () => member.join("general", { agent: "bot" }),
      () => agent.createInvite(),
      () => agent.createLink(),
      () => agent.createToken(),
      () => agent.registerAgent({ machine: "x" }),
      () => agent.updateAgent("bot", { paused: false }),
      () => agent.removeParticipant("cy"),
    ];
    for (const attempt of attempts)
      await expect(attempt(), String(attempt)).rejects.toMatchObject(refusal("forbidden"));
  });

  test("a person joins a second workspace as the same person, with a token for each", async () => {
    const [first, second] = [await server.team(), await server.team()];
    const bo = await first.asPerson("bo");
    const joined = await bo.acceptInvite({ code: (await second.owner.createInvite()).code });
    expect(joined).toMatchObject({ workspace: { id: second.id }, participant: { name: "bo" } });
    expect((await bo.workspace()).id).toBe(first.id);
    expect(
      await server.sql("select distinct person_id from participants where id = any($1)", [
        [bo.id, joined.participant.id],
      ]),
    ).toHaveLength(1);
    await expect(bo.acceptInvite({ code: (await second.owner.createInvite()).code, handle: "bo2" })).rejects.toThrow(
      "already in this workspace",
    );
  });
});

describe("getting back in", () => {
  test("a link signs the same person in elsewhere, once", async () => {
    const { owner } = await server.team();
    const { code, expiresAt } = await owner.createLink();
    expect(Date.parse(expiresAt) - Date.now()).toBeLessThanOrEqual(600_000);
    const { participant, token } = await server.client().acceptInvite({ code, handle: "ignored" });
    expect(participant.id).toBe(owner.id);
    expect([(await owner.me()).id, (await server.client(token).me()).id]).toEqual([owner.id, owner.id]);
    await expect(server.client().acceptInvite({ code })).rejects.toMatchObject(refusal("invite_invalid"));
  });

  test("an admin lets a member back in, and the operator the only owner", async () => {
    const team = await server.team();
    const bo = await team.asPerson("bo");
    expect(
      (await server.client().acceptInvite({ code: (await team.owner.createLink("bo")).code })).participant.id,
    ).toBe(bo.id);
    await team.owner.revokeToken((await team.owner.tokens()).items.find(({ current }) => current).id);
    await expect(team.owner.me()).rejects.toMatchObject(refusal("unauthenticated"));
    const { code } = await server.operator.recover(team.id);
    expect((await server.client().acceptInvite({ code })).participant.id).toBe(team.owner.id);
  });

  test("tokens and codes are stored as hashes", async () => {
    const team = await server.team();
    const { code } = await team.owner.createInvite();
    const stored = JSON.stringify([
      await server.sql("select * from tokens"),
      await server.sql("select * from invites"),
      await server.sql("select * from audit"),
    ]);
    for (const secret of [team.owner.token, code]) expect(stored).not.toContain(secret.slice(4));
  });
});

describe("agents", () => {
  test("the same machine again is the same agent, with a token that replaces the old", async () => {
    const { owner } = await server.team();
    const register = () => server.http(owner.token, "POST", "/v1/agents", { machine: "Laptop.local" });
    const first = await register();
    await owner.send("general", { text: "kept" });
    const second = await register();
    expect([first.status, second.status]).toEqual([201, 200]);
    expect(second.json.participant).toEqual(first.json.participant);
    expect(first.json.participant).toMatchObject({
      kind: "agent",
      name: "ada-laptop",
      display: "ada/ada-laptop",
      machine: "Laptop.local",
    });
    await expect(server.client(first.json.token).me()).rejects.toMatchObject(refusal("unauthenticated"));
    expect(await inboxTexts(server.client(second.json.token))).toEqual(["kept"]);
  });

  test("hosts of one name that register together get numbered names", async () => {
    const { owner } = await server.team();
    const agents = await Promise.all(["1", "2", "3"].map((machine) => owner.registerAgent({ machine, host: "box" })));
    expect(agents.map(({ participant }) => participant.name).sort()).toEqual(["ada-box", "ada-box-2", "ada-box-3"]);
  });

  test("people and agents share one namespace, also on rename", async () => {
    const team = await server.team();
    const bot = await team.asAgent("bot");
    await expect(team.asAgent("Ada")).rejects.toMatchObject(refusal("name_taken"));
    await expect(team.owner.updateAgent(bot.id, { name: "ADA" })).rejects.toMatchObject(refusal("name_taken"));
    await expect(team.owner.updatePerson("ada", { name: "Bot" })).rejects.toMatchObject(refusal("name_taken"));
    await expect(team.owner.removeParticipant("bo/bot")).rejects.toMatchObject(refusal("not_found"));
    expect((await team.owner.updateAgent("ada/bot", { name: "Helper" })).display).toBe("ada/helper");
    expect((await team.owner.send("general", { text: "@helper @bot" })).notReached).toEqual([
      { name: "bot", reason: "unknown", suggestions: [] },
    ]);
  });

  test("removing a person disables their agents and keeps what they wrote", async () => {
    const team = await server.team();
    const bo = await team.asPerson("bo");
    const bot = await team.asAgent("bot", bo);
    await bot.send("general", { text: "last words" });
    await team.owner.removeParticipant(bo.id);
    for (const gone of [bo, bot]) await expect(gone.me()).rejects.toMatchObject(refusal("unauthenticated"));
    expect((await team.owner.participants()).items.map(({ name }) => name)).toEqual(["ada"]);
    expect((await team.owner.history("general")).items).toMatchObject([
      { author: { display: "bo/bot", removed: true } },
    ]);
    expect((await team.owner.send("general", { text: "anyone?" })).delivered).toBe(0);
  });
});

describe("the audit trail", () => {
  test("records each guardrail's refusal, and nothing of what was refused", async () => {
    const team = await server.team();
    const bot = await team.asAgent("bot");
    const refused = (call, code) => expect(call).rejects.toMatchObject({ code });
    await refused(bot.shareBundle("general", { title: "t", files: [{ path: ".env", content: "" }] }), "path_denied");
    await refused(bot.setWebhook({ url: `${server.url}/hook` }), "webhook_url_denied");
    await team.owner.updateAgent("bot", { paused: true });
    await refused(bot.send("general", { text: "hi" }), "agent_paused");
    const { items } = await team.owner.audit({ action: "refusal" });
    expect(items.map(({ action, agent, person, detail }) => [action, agent, person, detail])).toEqual([
      ["refusal.agent_paused", "bot", "ada", {}],
      ["refusal.webhook_url_denied", "bot", "ada", {}],
      ["refusal.path_denied", "bot", "ada", { paths: 1 }],
    ]);
  });

  test("names the agent and its owner, and shows each reader only their share", async () => {
    const team = await server.team();
    const bo = await team.asPerson("bo");
    const bot = await team.asAgent("bot", bo);
    const { message } = await bot.send("general", { text: "hi" });
    await team.owner.send("general", { text: "hello" });
    expect((await team.owner.audit({ actor: "@Bot" })).items).toMatchObject([
      { action: "message.send", agent: "bot", person: "bo", target: message.id },
    ]);
    expect((await team.owner.audit({ action: "message.send" })).items).toHaveLength(2);
    expect(new Set((await bo.audit()).items.map(({ person }) => person))).toEqual(new Set(["bo"]));
    expect((await bot.audit()).items).toHaveLength(1);
  });

  test("names the machine's agent for a script, if it is the person's own", async () => {
    const team = await server.team();
    const [own, other] = [await team.asAgent("own"), await team.asAgent("other", await team.asPerson("bo"))];
    for (const { id } of [own, other]) await team.owner.with({ headers: { "constellation-agent": id } }).createInvite();
    expect((await team.owner.audit({ action: "invite.create", limit: 2 })).items).toMatchObject([
      { person: "ada", agent: null },
      { person: "ada", agent: "own" },
    ]);
  });
});
