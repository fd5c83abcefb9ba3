import { createCipheriv, createHash, randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { type TestServer, useServer } from "../support/server.js";

const server = useServer({ worker: false });
const KEY = { "constellation-page-key": "k".repeat(64) };

async function signIn(on: TestServer, code: string, headers = {}, handle?: string) {
  const answer = await on.http(undefined, "POST", "/v1/sessions", { code, handle }, { ...KEY, ...headers });
  const setCookie = answer.headers.get("set-cookie") ?? "";
  const cookie = setCookie.split(";")[0] ?? "";
  return {
    ...answer,
    setCookie,
    cookie,
    page: { ...KEY, cookie, "constellation-workspace": answer.json.workspace?.id },
  };
}

async function signedIn(on = server) {
  const team = await on.team();
  return { team, ...(await signIn(on, (await team.owner.createLink()).code)) };
}

function sealedCookie(workspaceId: string, token: string) {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(
    "aes-256-gcm",
    createHash("sha256").update(KEY["constellation-page-key"]).digest(),
    nonce,
  );
  const sealed = Buffer.concat([nonce, cipher.update(token), cipher.final(), cipher.getAuthTag()]);
  return `constellation-${workspaceId}=${sealed.toString("base64url")}`;
}

const me = (headers: object) => server.http(undefined, "GET", "/v1/me", undefined, headers);

test("a sign-in link gives a cookie that scripts cannot read, and no token", async () => {
  const { json, setCookie, page } = await signedIn();
  expect(Object.keys(json).sort()).toEqual(["participant", "workspace"]);
  expect(setCookie).toMatch(/; Path=\/v1; HttpOnly; SameSite=Strict$/);
  expect((await me(page)).json.name).toBe("ada");
});

test.each([
  ["signing out", (page) => server.http(undefined, "DELETE", "/v1/sessions/current", undefined, page)],
  ["signing in again", async (page, owner) => signIn(server, (await owner.createLink()).code, page)],
])("%s ends the session and its own links, and no invite that was made in it", async (_, end) => {
  const { team, page } = await signedIn();
  const make = async (path: string) => (await server.http(undefined, "POST", `/v1${path}`, {}, page)).json.code;
  const [invite, link] = [await make("/invites"), await make("/me/links")];
  await end(page, team.owner);
  expect((await me(page)).status).toBe(401);
  expect((await server.client().acceptInvite({ code: invite, handle: "bob" })).participant.name).toBe("bob");
  await expect(server.client().acceptInvite({ code: link })).rejects.toMatchObject({ code: "invite_invalid" });
});

test("the cookie, which a server on another port also receives, opens nothing without the page's key", async () => {
  const { cookie, page } = await signedIn();
  expect((await me({ cookie })).status).toBe(401);
  expect((await me({ ...page, "constellation-page-key": "x".repeat(64) })).status).toBe(401);
  expect((await me({ ...page, cookie: "" })).status).toBe(401);
  expect((await me({ ...page, cookie: cookie.replace(/=.*/, "=short") })).status).toBe(401);
  expect((await me({ authorization: `Bearer ${cookie.split("=")[1]}` })).status).toBe(401);
});

test.each([
  { origin: "http://127.0.0.1:1" },
  { origin: "null" },
  { "sec-fetch-site": "same-site" },
  { "sec-fetch-site": "cross-site" },
])("a request with %j can neither act nor sign in", async (foreign) => {
  const { team, page } = await signedIn();
  const sent = await server.http(
    undefined,
    "POST",
    "/v1/channels/general/messages",
    { text: "Hi" },
    { ...page, ...foreign },
  );
  expect(sent.status).toBe(403);
  expect((await team.owner.history("general")).items).toEqual([]);
  const { code } = await team.owner.createLink();
  expect((await signIn(server, code, foreign)).status).toBe(403);
  expect((await signIn(server, code, { origin: server.url })).status).toBe(201);
});

test("each workspace has its cookie, and signing out revokes only that one", async () => {
  const [first, second] = [await signedIn(), await signedIn()];
  const cookie = `${first.cookie}; ${second.cookie}`;
  const list = () => server.http(undefined, "GET", "/v1/sessions", undefined, { ...KEY, cookie });
  expect((await list()).json.map(({ workspace }) => workspace.id)).toEqual([first.team.id, second.team.id]);

  const out = await server.http(undefined, "DELETE", "/v1/sessions/current", undefined, { ...first.page, cookie });
  expect(out.headers.get("set-cookie")).toContain("Expires=Thu, 01 Jan 1970");
  expect((await me(first.page)).status).toBe(401);
  expect((await list()).json.map(({ workspace }) => workspace.id)).toEqual([second.team.id]);
});

test("signing in again revokes the session that it replaces", async () => {
  const { team, cookie, page } = await signedIn();
  const again = await signIn(server, (await team.owner.createLink()).code, { cookie });
  expect([(await me(page)).status, (await me(again.page)).status]).toEqual([401, 200]);
});

test("the page comes with a strict policy, and the API's own pages still work", async () => {
  for (const path of ["/", "/join", "/w/abc/c/general"]) {
    const { status, headers } = await server.http(undefined, "GET", path);
    expect([status, headers.get("cache-control")]).toEqual([200, "no-cache"]);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'.*frame-ancestors 'none'/);
    expect(headers.get("content-security-policy")).not.toContain("unsafe");
  }
  expect((await server.http(undefined, "GET", "/docs")).text).toContain("swagger-ui");
  expect((await server.http(undefined, "GET", "/docs/static/swagger-ui.css")).status).toBe(200);
  expect((await server.http(undefined, "GET", "/assets/missing.js")).status).toBe(404);
});

describe("behind HTTPS", () => {
  const behind = useServer({ worker: false, env: { CONSTELLATION_PUBLIC_URL: "https://chat.example.com" } });

  test("the cookie is Secure, and a sign-in over plain HTTP is refused before it uses the link", async () => {
    const { code } = await (await behind.team()).owner.createLink();
    expect((await signIn(behind, code, { origin: behind.url })).json.detail).toContain("https://chat.example.com");
    expect((await signIn(behind, code, { origin: "https://chat.example.com" })).setCookie).toContain("; Secure");
  });
});

test("a cookie that release 0.1.0 sealed still opens its session", async () => {
  const team = await server.team();
  const { token } = await team.owner.createToken();
  const cookie = sealedCookie(team.id, token);
  expect((await me({ ...KEY, cookie, "constellation-workspace": team.id })).json).toEqual(await team.owner.me());
});

test("a post-only token in a cookie is no session", async () => {
  const team = await server.team();
  const { token } = await team.owner.createToken("ci", { postOnly: ["general"] });
  const cookie = sealedCookie(team.id, token);
  expect((await server.http(undefined, "GET", "/v1/sessions", undefined, { ...KEY, cookie })).json).toEqual([]);
});
