import { request } from "undici";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { githubToken } from "../support/secrets.js";
import { inboxTexts, startServer, useServer } from "../support/server.js";
import { connectOverHttp, SDKS } from "./support.js";

const server = useServer({ worker: false });
const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
const ACCEPT = { accept: "application/json, text/event-stream" };

async function pair(sdk?: keyof typeof SDKS) {
  const team = await server.team();
  const [me, peer] = await Promise.all([team.asAgent("builder"), team.asAgent("reviewer")]);
  return { team, me, peer, ...(await connectOverHttp(me, sdk)) };
}

const isOnline = async (reader, name) => (await reader.participants()).items.find((one) => one.name === name).online;

describe.each(Object.keys(SDKS) as (keyof typeof SDKS)[])("a client of SDK %s", (sdk) => {
  test("waits, replies and acknowledges", async () => {
    const { peer, call } = await pair(sdk);
    const waiting = call("inbox", { wait: 45 });
    await expect.poll(() => isOnline(peer, "builder")).toBe(true);
    const { message } = await peer.send("general", { text: "@builder which port?", awaitingReply: true });
    const [, entry] = /\n(\d+) ada\/reviewer \d+s question\n> @builder which port\?/.exec(await waiting) ?? [];
    expect(await call("send", { thread: message.id, text: "8443" })).toContain("Inboxes reached: 2");
    expect(await inboxTexts(peer)).toEqual(["8443"]);
    expect(await call("ack", { entries: [entry] })).toBe("Acknowledged: 1.");
  });

  test("passes files as content, under the rules of every bundle", async () => {
    const { me, call, refusal } = await pair(sdk);
    const share = { channel: "general", title: "Work", notes: "Half done" };
    const files = [
      { path: "a.md", content: `key ${githubToken()}` },
      { path: "b.bin", content: "AP8=", encoding: "base64" },
    ];
    const [, id] = /^Bundle (\w+), files: 2.*Redacted: 1/s.exec(await call("share_bundle", { ...share, files }));
    expect(await call("get_bundle", { id })).toContain("> Half done");
    expect(await call("get_bundle", { id, files: ["a.md"] })).toContain("key [redacted:");
    expect([...(await me.bundleFile(id, "b.bin"))]).toEqual([0, 255]);
    expect(await refusal("share_bundle", { ...share, files: [{ path: ".env", content: "" }] })).toMatch(/^path_denied/);
    expect(await refusal("share_bundle", { ...share, files: ["a.md"] })).toMatch(/^invalid_request: "files.0"/);
    expect(await refusal("get_bundle", { id, save: true })).toContain("save");
    expect((await me.bundles()).items).toHaveLength(1);
  });
});

test("any process serves any request, and one that stops ends its waits", async () => {
  const { me, peer } = await pair();
  const other = await startServer({ worker: false, env: server.env });
  let requests = 0;
  const inTurn: typeof fetch = (_, init) => fetch(`${requests++ % 2 ? other.url : server.url}/mcp`, init);
  const { call } = await connectOverHttp(me, "2.x", inTurn);
  for (const text of ["one", "two"]) await call("send", { channel: "general", text });
  expect(await inboxTexts(peer)).toEqual(["one", "two"]);

  const waiting = (await connectOverHttp({ ...me, url: other.url })).refusal("inbox", { wait: 45 });
  await expect.poll(() => isOnline(peer, "builder")).toBe(true);
  await other.stop();
  expect(await waiting).toBe("The server is stopping. Call again.");
});

test("it takes only an agent's whole token, and reads its rights at each call", async () => {
  const { team, me, refusal } = await pair();
  const postOnly = await team.owner.registerAgent({ machine: "ci", name: "ci", postOnly: ["general"] });
  const answerTo = async (token?: string) => {
    const { status, json } = await server.http(token, "POST", "/mcp", PING, ACCEPT);
    return `${status} ${json?.detail}`;
  };
  expect(await answerTo()).toMatch(/^401 Send a token/);
  expect(await answerTo(team.owner.token)).toMatch(/^403 MCP takes an agent's token/);
  expect(await answerTo(postOnly.token)).toMatch(/^403 This token can only post/);
  expect((await server.http(me.token, "GET", "/mcp")).status).toBe(405);
  for (const body of [[], "{", "null"]) {
    expect((await server.http(me.token, "POST", "/mcp", body, ACCEPT)).status).toBe(400);
  }
  await team.owner.updateAgent("builder", { paused: true });
  expect(await refusal("send", { channel: "general", text: "hi" })).toMatch(/^agent_paused/);
  await team.owner.removeParticipant("builder");
  expect(await answerTo(me.token)).toMatch(/^401 builder was removed/);
});

test("a page of another site is refused, also one that has pointed its name at the server", async () => {
  const { me } = await pair();
  const statusFor = async (origin: string, host = new URL(server.url).host) => {
    const headers = {
      ...ACCEPT,
      origin,
      host,
      authorization: `Bearer ${me.token}`,
      "content-type": "application/json",
    };
    const { statusCode, body } = await request(`${server.url}/mcp`, {
      method: "POST",
      headers,
      body: JSON.stringify(PING),
    });
    await body.dump();
    return statusCode;
  };
  for (const origin of ["https://other.test", "http://127.0.0.1:1", "null"]) expect(await statusFor(origin)).toBe(403);
  expect(await statusFor("http://other.test", "other.test")).toBe(403);
  for (const origin of [server.url, "vscode-file://vscode-app"]) expect(await statusFor(origin)).toBe(200);
});

test("each call of a batch is answered, under the same rules", async () => {
  const { me, peer } = await pair();
  const share = (path: string, content: string) => [
    "share_bundle",
    { channel: "general", title: path, files: [{ path, content }] },
  ];
  const batch = [
    ["send", { channel: "general", text: "one" }],
    share("a.md", `key ${githubToken()}`),
    share(".env", "A=1"),
    share("b.md", "b"),
  ].map(([name, input], id) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: input } }));
  const response = await fetch(`${server.url}/mcp`, {
    method: "POST",
    headers: {
      ...ACCEPT,
      authorization: `Bearer ${me.token}`,
      "content-type": "application/json",
      "mcp-protocol-version": "2025-03-26",
    },
    body: JSON.stringify(batch),
  });
  const answers = [...(await response.text()).matchAll(/^data: (.+)/gm)].map(([, json]) => JSON.parse(json));
  expect(answers.sort((a, b) => a.id - b.id).map(({ result }) => result.content[0].text)).toEqual(
    ["Inboxes reached", "Redacted: 1", "path_denied", "files: 1"].map((text) => expect.stringContaining(text)),
  );
  expect(await inboxTexts(peer)).toContain("one");
  const stored = (await me.bundles()).items.map(({ title, files }) => [title, files[0].path, files[0].redacted]);
  expect(stored.sort()).toEqual([
    ["a.md", "a.md", true],
    ["b.md", "b.md", false],
  ]);
});

test("a large bundle is never parsed on the main thread, and the size limits hold", async () => {
  const { me, call, refusal } = await pair();
  const parse = vi.spyOn(JSON, "parse");
  onTestFinished(() => parse.mockRestore());
  const ofSize = (bytes: number) => ({
    channel: "general",
    title: "Big",
    files: [{ path: "big.txt", content: "word ".repeat(bytes / 5) }],
  });
  await call("share_bundle", ofSize(5_000_000));
  expect((await me.bundles()).items).toMatchObject([{ files: [{ bytes: 5_000_000 }] }]);
  expect(parse.mock.calls.filter(([text]) => String(text).length > 1_000_000)).toHaveLength(0);
  expect(await refusal("share_bundle", ofSize(11_000_000))).toMatch(/^too_large/);
  expect(await refusal("send", { channel: "general", text: "x".repeat(70_000) })).toMatch(/^too_large/);
  await expect(call("send", { channel: "general", text: "x".repeat(2_000_000) })).rejects.toThrow("over 1 MiB");
});
