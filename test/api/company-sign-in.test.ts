import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { confirmationCode, confirms, requireAddress } from "../../domain/accounts.js";
import { readConfig } from "../../server/config.js";
import { checkProvider } from "../../server/doctor/company-sign-in.js";
import { unreached } from "../../store/delivery/ladder.js";
import { cardWith, linked, QUICK, useSlack } from "../slack/support.js";
import { INNER_HOST, startForwardProxy } from "../support/network.js";
import { startProvider, type TestProvider, Visitor } from "../support/provider.js";
import { useReceiver } from "../support/receiver.js";
import { startServer, useServer } from "../support/server.js";

let provider: TestProvider;
beforeAll(async () => {
  provider = await startProvider();
});
afterEach(() => void Object.assign(provider, { forged: undefined, isDown: false }));
afterAll(() => provider.close());
const slack = useSlack();
const receiver = useReceiver();
const server = useServer(() => ({
  worker: false,
  slackPace: QUICK,
  env: { ...provider.env, ...slack.env, CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32" },
}));

const browser = () => new Visitor(server.url);
const someone = () => randomUUID();
const refused = (call: Promise<unknown>, code: string, words = "") =>
  expect(call).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
const names = (sessions) => sessions.map(({ participant }) => participant.name);
const runOut = (id: string) =>
  server.sql("update tokens set sign_in_ends_at = now() where participant_id = $1 and sign_in_ends_at is not null", [
    id,
  ]);

/** A workspace whose owner has linked the account `ada`. */
async function linkedTeam() {
  const [team, ada] = [await server.team(), someone()];
  await browser().link(await team.owner.createLink(), ada);
  return { ...team, ada };
}

/** What `constellation login URL` does. */
async function login(account: string, workspaceId: string) {
  const { code, request, confirmation } = await server.client().requestLogin();
  const page = browser();
  await page.signIn(account);
  await page.call("POST", "/me/logins", { request, confirmation }, workspaceId);
  return server.client((await server.client().acceptInvite({ code })).token);
}

describe("who gets in", () => {
  test("an account that accepted an invite signs in to each of its workspaces, with the invite's role", async () => {
    const [one, two, bob] = [await server.team(), await server.team(), someone()];
    await refused(browser().signIn(bob), "sign_in_refused", "belongs to no member here");
    for (const [{ owner }, role] of [
      [one, "admin"],
      [two, "member"],
    ] as const) {
      const { code } = await owner.createInvite({ role });
      await refused(browser().signIn(bob, { invite: { code, handle: "ada" } }), "name_taken");
      await browser().signIn(bob, { invite: { code, handle: "bob" } });
    }
    const page = browser();
    const sessions = await page.signIn(bob);
    expect(sessions.map(({ workspace, participant }) => [workspace.id, participant.role])).toEqual([
      [one.id, "admin"],
      [two.id, "member"],
    ]);
    expect(await page.call("GET", "/sessions")).toHaveLength(2);
    const trail = (await one.owner.audit({ action: "account" })).items;
    expect(trail.map(({ action, person }) => `${person} ${action}`)).toEqual([
      "bob account.sign_in",
      "bob account.link",
    ]);

    const { code } = await one.owner.createInvite();
    await refused(
      browser().signIn(bob, { invite: { code, handle: "bob2" } }),
      "sign_in_refused",
      "already signs bob in",
    );
    await one.owner.removeParticipant("bob");
    expect((await browser().signIn(bob)).map(({ workspace }) => workspace.id)).toEqual([two.id]);
    expect(names(await browser().signIn(bob, { invite: { code, handle: "bob" } }))).toEqual(["bob"]);
  });

  test("an address identifies nobody", async () => {
    const [{ ada, owner }, heir] = [await linkedTeam(), someone()];
    provider.people[heir] = { email: `${ada}@example.com` };
    provider.people[ada] = { email: "married@example.com" };
    await refused(browser().signIn(heir), "sign_in_refused", "belongs to no member here");
    expect(names(await browser().signIn(ada))).toEqual(["ada"]);
    expect((await owner.ownSignIn()).account).toMatchObject({ subject: ada, email: "married@example.com" });
  });

  test("an invite that is tied to an address takes that address, verified", async () => {
    const [{ owner }, bob, eve] = [await server.team(), someone(), someone()];
    const { code } = await owner.createInvite({ email: ` ${bob.toUpperCase()}@Example.com ` });
    const invite = { code, handle: "bob" };
    expect(await server.client().previewInvite(code)).toMatchObject({ account: "required" });
    await refused(server.client().acceptInvite(invite), "sign_in_refused", "with a company account");
    await refused(browser().signIn(eve, { invite }), "sign_in_refused", `you signed in as ${eve}@example.com`);
    provider.people[eve] = { email: `${bob}@example.com`, email_verified: false };
    await refused(browser().signIn(eve, { invite }), "sign_in_refused", "has not verified");
    provider.people[eve] = { email: undefined };
    await refused(browser().signIn(eve, { invite }), "sign_in_refused", "gave no address");
    expect((await owner.audit({ action: "account.refuse" })).items).toHaveLength(3);
    expect(names(await browser().signIn(bob, { invite }))).toEqual(["bob"]);
    await refused(owner.createInvite({ email: "bob" }), "invalid_request", "is not an address");
    const lookalike = { issuer: "", subject: "", email: "\u212Aim@example.com", emailVerified: true };
    expect(() => requireAddress("kim@example.com", lookalike)).toThrow("you signed in as");
  });

  test("a wrong issuer, audience, state or nonce is refused with the cause, and so is an answer used twice", async () => {
    const { ada } = await linkedTeam();
    const forgeries = [
      [{ iss: "https://other.example.com" }, "another issuer"],
      [{ aud: "other" }, "another audience"],
      [{ nonce: "other" }, "wrong nonce"],
      [{ exp: 1 }, "has expired"],
    ] as const;
    for (const [claims, cause] of forgeries) {
      provider.forged = claims;
      await refused(browser().signIn(ada), "sign_in_refused", cause);
    }
    provider.forged = undefined;

    const page = browser();
    const [mine, theirs] = [await page.visit(ada), await browser().visit(ada)];
    const finish = (visit) => page.call("POST", "/sessions/provider/return", visit);
    await refused(finish({ ...mine, answer: theirs.answer }), "sign_in_refused", "wrong state");
    await refused(
      finish({ ...mine, answer: mine.answer.replace("iss=", "iss=x") }),
      "sign_in_refused",
      "another issuer",
    );
    const swapped = mine.answer.replace(/code=[^&]+/, /code=[^&]+/.exec(theirs.answer)[0]);
    await refused(finish({ ...mine, answer: swapped }), "sign_in_refused", "invalid_grant");
    await refused(page.signIn(""), "sign_in_refused", "access_denied");
    expect(await page.call("GET", "/sessions")).toEqual([]);
    expect(names(await finish(mine))).toEqual(["ada"]);
    await refused(finish(mine), "sign_in_refused", "invalid_grant");
    expect(server.logs.join()).not.toContain(provider.env.OIDC_CLIENT_SECRET);
  });

  test("a machine gets in only with the code that it shows, once", async () => {
    const { id, ada, owner } = await linkedTeam();
    const { code, request, confirmation, url } = await server.client().requestLogin();
    expect(url).not.toContain(code);
    await refused(server.client().acceptInvite({ code }), "invite_invalid");
    await refused(
      owner.confirmLogin({ request, confirmation: confirmationCode("another key", request) }),
      "sign_in_refused",
      "not the code",
    );
    expect(confirms(` ${confirmation.toLowerCase().replace("-", " ")}\n`, confirmation)).toBe(true);
    await owner.confirmLogin({ request, confirmation });
    await refused((await server.team()).owner.confirmLogin({ request, confirmation }), "wrong_state");
    await refused(server.client().acceptInvite({ code: request }), "invite_invalid");
    expect((await server.client().acceptInvite({ code })).participant.name).toBe("ada");
    expect((await (await login(ada, id)).me()).name).toBe("ada");
  });

  test("a person unlinks their own account and an admin another's, and only they see it", async () => {
    const [team, account] = [await linkedTeam(), someone()];
    const bob = await team.asPerson("bob");
    await refused(browser().link(await bob.createLink(), team.ada), "sign_in_refused", "already signs ada in");
    await browser().link(await bob.createLink(), account);
    await refused(browser().link(await bob.createLink(), someone()), "sign_in_refused", "unlinked first");
    expect((await bob.accounts()).items.map(({ subject }) => subject)).toEqual([account]);
    const exported = async ({ token }) =>
      (await server.http(token, "GET", "/v1/export")).text.match(/"type":"account"/g);
    expect([(await exported(bob)).length, (await exported(team.owner)).length]).toEqual([1, 2]);

    await refused(bob.unlinkAccount("ada"), "forbidden");
    await team.owner.unlinkAccount("bob");
    await team.owner.unlinkAccount("ada");
    for (const name of [account, team.ada]) await refused(browser().signIn(name), "sign_in_refused", "no member");
  });
});

describe("an admin's sign-in link", () => {
  test("attaches no account, also by way of another link or a machine", async () => {
    const team = await server.team();
    await team.asPerson("bob");
    const own = someone();
    const { code } = await team.owner.createLink("bob");
    await refused(browser().signIn(own, { invite: { code } }), "sign_in_refused", "links no company account");
    const asBob = server.client((await server.client().acceptInvite({ code })).token);
    const second = server.client((await asBob.createToken()).token);
    const machine = await server.client().requestLogin();
    await second.confirmLogin({ request: machine.request, confirmation: machine.confirmation });
    for (const link of [await asBob.createLink(), await second.createLink(), machine])
      await refused(browser().link(link, own), "forbidden", "a link that an admin made");
    await refused(browser().signIn(own), "sign_in_refused");
    expect(names(await browser().link(await server.operator.recover(team.id, "bob"), someone()))).toEqual(["bob"]);
    await refused(second.me(), "unauthenticated");
  });

  test("cannot unlink the person's account, whose next sign-in ends what the link began", async () => {
    const [team, account] = [await server.team(), someone()];
    await browser().link(await (await team.asPerson("bob")).createLink(), account);
    const asBob = server.client((await server.client().acceptInvite(pick(await team.owner.createLink("bob")))).token);
    const second = server.client((await asBob.createToken()).token);
    await refused(asBob.unlinkAccount("bob"), "forbidden");
    await linked(slack, Object.assign(asBob, { name: "bob" }));
    await browser().signIn(account);
    for (const client of [asBob, second]) await refused(client.me(), "unauthenticated");
    const left = (await team.owner.tokens()).items.filter(({ participant }) => participant.name === "bob");
    expect(left.map(({ label }) => label)).toEqual(["company sign-in"]);
  });

  test("the operator's giving back of channels leaves no account that someone else may hold", async () => {
    const [team, account] = [await server.team(), someone()];
    const bob = await team.asPerson("bob");
    await browser().link(await bob.createLink(), account);
    await bob.createChannel({ name: "diary", private: true });
    await server.client().acceptInvite(pick(await team.owner.createLink("bob")));
    await server.client().acceptInvite(pick(await server.operator.recover(team.id, "bob", { restore: true })));
    await refused(browser().signIn(account), "sign_in_refused");
  });
});

const pick = ({ code }) => ({ code });

describe("where it is required", () => {
  test("only a linked owner turns it on, and then no invite or admin's link gets round it", async () => {
    const team = await server.team();
    const [admin, bob] = [await team.asPerson("cy", "admin"), await team.asPerson("bob")];
    const [invite, link] = [await team.owner.createInvite(), await admin.createLink("bob")];
    await refused(team.owner.updateWorkspace({ companySignInHours: 24 }), "wrong_state", "Link your own");
    for (const person of [team.owner, admin]) await browser().link(await person.createLink(), someone());
    await refused(admin.updateWorkspace({ companySignInHours: 24 }), "forbidden", "owner");
    expect(await team.owner.updateWorkspace({ companySignInHours: 24 })).toMatchObject({ companySignInHours: 24 });

    await refused(admin.updateWorkspace({ companySignInHours: null }), "forbidden", "owner");
    await refused(server.client().acceptInvite({ code: invite.code, handle: "dan" }), "sign_in_refused");
    await refused(server.client().acceptInvite(pick(link)), "forbidden", "requires company sign-in");
    await refused(admin.createLink("bob"), "forbidden", "requires company sign-in");
    await refused(admin.unlinkAccount("cy"), "forbidden", "requires company sign-in");
    expect(names(await browser().link(await bob.createLink(), someone()))).toEqual(["bob"]);
  });

  test("people's tokens last the set time and cannot prolong it, agents keep theirs, and recover works", async () => {
    const { id, owner, ada, asAgent } = await linkedTeam();
    const [earlier, script] = [await asAgent("earlier"), await owner.createToken()];
    await owner.updateWorkspace({ companySignInHours: 24 });
    await owner.updateWorkspace({ companySignInHours: 2 });
    await owner.updateWorkspace({ companySignInHours: 48 });
    const hoursLeft = async (client) =>
      Math.round((Date.parse((await client.ownSignIn()).endsAt) - Date.now()) / 3.6e6);
    const made = await owner.createToken("long", { expiresInHours: 1000 });
    const byLink = await server.client().acceptInvite(pick(await owner.createLink()));
    const people = [owner, ...[script, made, byLink].map(({ token }) => server.client(token))];
    expect(await Promise.all(people.map(hoursLeft))).toEqual([2, 2, 2, 2]);
    expect(made.expiresAt).toBe((await owner.ownSignIn()).endsAt);
    const [later, invite] = [await asAgent("later"), await owner.createInvite()];

    await runOut(owner.id);
    for (const client of people) await refused(client.me(), "unauthenticated", "constellation login");
    for (const agent of [earlier, later]) expect((await agent.tokens()).items).toMatchObject([{ expiresAt: null }]);
    expect(await server.client().previewInvite(invite.code)).toMatchObject({ account: "required" });
    expect(await hoursLeft(await login(ada, id))).toBe(48);
    const back = server.client((await server.client().acceptInvite(pick(await server.operator.recover(id)))).token);
    expect(await hoursLeft(back)).toBe(48);

    await back.updateWorkspace({ companySignInHours: null });
    expect((await back.ownSignIn()).endsAt).toBeNull();
    await refused(owner.me(), "unauthenticated");
  });

  test("a link to Slack gains no time, and shows text again after the next sign-in", async () => {
    const { owner, ada, asAgent } = await linkedTeam();
    const bot = await asAgent("bot");
    for (const hours of [1, 48]) await owner.updateWorkspace({ companySignInHours: hours });
    const phone = await linked(slack, owner);
    const { expiresAt } = (await owner.tokens()).items.find(({ label }) => label === "Slack");
    expect(Date.parse(expiresAt)).toBeLessThanOrEqual(Date.parse((await owner.ownSignIn()).endsAt));

    await bot.send("general", { text: "@ada swordfish?", awaitingReply: true });
    const card = await cardWith(phone, "swordfish");
    await runOut(owner.id);
    await bot.send("general", { text: "Anyone?" });
    await cardWith(phone, "has run out");
    await browser().signIn(ada);
    await bot.send("general", { text: "Still here" });
    expect(await cardWith(phone, "swordfish")).toBe(card);
  });

  test("a stream ends with the sign-in, and a webhook rests until the next", async () => {
    const { id, owner, ada, asAgent } = await linkedTeam();
    const bot = await asAgent("bot");
    await owner.setWebhook({ url: receiver.endpoint().url });
    await owner.updateWorkspace({ companySignInHours: 1 });
    const stream = owner.watch({ confirm: false });
    await bot.send("general", { text: "before" });
    expect((await stream.next()).value.message.text).toBe("before");

    await runOut(owner.id);
    const { message } = await bot.send("general", { text: "after" });
    await refused(stream.next(), "unauthenticated", "end of its time");
    const isCalled = () =>
      server.services.db.transaction(id, (tx) =>
        tx.exists(sql`select from ${unreached(tx, message.id)} and w.url is not null`),
      );
    expect(await isCalled()).toBe(false);
    await browser().signIn(ada);
    expect(await isCalled()).toBe(true);
  });
});

describe("the provider", () => {
  test("may be down at the start or later and ends no session, and any process finishes a sign-in", async () => {
    const { id, ada, owner } = await linkedTeam();
    await owner.updateWorkspace({ companySignInHours: 1 });
    const page = browser();
    await page.signIn(ada);
    const visit = await page.visit(ada);

    provider.isDown = true;
    const second = await startServer({ worker: false, env: { ...server.env, CONSTELLATION_PUBLIC_URL: server.url } });
    onTestFinished(second.stop);
    page.url = second.url;
    const finish = () =>
      second.http(undefined, "POST", "/v1/sessions/provider/return", visit, {
        origin: server.url,
        "constellation-page-key": "k".repeat(32),
      });
    expect((await finish()).json).toMatchObject({ code: "provider_unavailable" });
    await refused(browser().signIn(ada), "provider_unavailable", new URL(provider.issuer).host);
    expect((await page.call("GET", "/me", undefined, id)).name).toBe("ada");
    expect((await second.client(owner.token).me()).name).toBe("ada");

    provider.isDown = false;
    expect(names((await finish()).json)).toEqual(["ada"]);
    await refused(page.visit(ada), "sign_in_refused", `works only at ${server.url}`);
  });

  test("is checked by doctor, through the proxy that the environment names", async () => {
    const check = async (env) => (await checkProvider(readConfig({ ...provider.env, ...env })))[0];
    expect(await check({ CONSTELLATION_PUBLIC_URL: "https://agents.example.com" })).toMatchObject({
      status: "ok",
      detail: expect.stringContaining("https://agents.example.com/sign-in"),
    });
    expect((await check({ OIDC_CLIENT_SECRET: "wrong" })).detail).toContain("does not accept");
    expect((await check({ OIDC_ISSUER: `${provider.issuer}/realm` })).status).toBe("fail");

    const [proxy, inner] = [await startForwardProxy(), await startProvider(INNER_HOST)];
    onTestFinished(inner.close);
    const misnamed = await check({ OIDC_ISSUER: inner.issuer.replace(INNER_HOST, "127.0.0.1") });
    expect(misnamed.detail).toContain(`names its issuer as ${inner.issuer}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
    vi.stubEnv("http_proxy", proxy.address);
    // Past `readConfig`, which takes plain HTTP on this machine alone.
    const config = readConfig({ ...inner.env, OIDC_ISSUER: provider.issuer });
    config.provider.issuer = `${inner.issuer}/`;
    expect(await checkProvider(config)).toMatchObject([{ status: "ok" }]);
    expect(proxy.seen).toEqual([`GET ${inner.issuer}/.well-known/openid-configuration`, `POST ${inner.issuer}/token`]);
  });

  test("has settings that are whole and safe, or none", () => {
    const read = (env) => () => readConfig({ ...provider.env, ...env }).provider;
    expect(read({ OIDC_CLIENT_SECRET: " " })).toThrow("also needs OIDC_CLIENT_SECRET");
    expect(read({ OIDC_ISSUER: "http://id.example.com" })).toThrow("https://");
    expect(read({ OIDC_ISSUER: " https://ID.example.com/a/.well-known/openid-configuration\r" })().issuer).toBe(
      "https://id.example.com/a",
    );
    expect(readConfig({}).provider).toBeUndefined();
  });
});
