import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false });
const SEND = "/v1/channels/general/messages";
let owner;

beforeAll(async () => {
  ({ owner } = await server.team());
});

const countRows = async () =>
  (await server.sql("select (select count(*) from messages) + (select count(*) from audit) as rows"))[0].rows;

test.each([
  ["malformed JSON", "POST", SEND, '{"text": "unclosed', 400, "not valid JSON"],
  ["bytes that are not UTF-8", "POST", SEND, Buffer.from('{"text":"caf\xe9"}', "latin1"), 400, "not UTF-8"],
  ["no body", "POST", SEND, undefined, 400, '"text"'],
  ["an array", "POST", SEND, [], 400, "must be an object"],
  ["null", "POST", SEND, "null", 400, "must be an object"],
  ["an unknown field", "POST", SEND, { text: "hi", awaiting_reply: true }, 400, "awaiting_reply"],
  ["a wrong type", "POST", SEND, { text: "hi", urgent: "yes" }, 400, '"urgent"'],
  ["NUL", "POST", SEND, { text: "a\0b" }, 400, "NUL"],
  ["a lone surrogate", "POST", SEND, { text: "a\ud83d" }, 400, "surrogate"],
  ["blank text", "POST", SEND, { text: " \r\n\ufeff" }, 400, "empty"],
  ["text one byte too long", "POST", SEND, { text: `${"é".repeat(32_768)}x` }, 413, "64 KiB"],
  ["a huge body", "POST", SEND, { text: "x".repeat(1_100_000) }, 413, "64 KiB"],
  [
    "an unknown channel",
    "POST",
    "/v1/channels/genral/messages",
    { text: "hi" },
    404,
    "constellation channel create genral",
  ],
  ["NUL in a path", "GET", "/v1/threads/a%00b", undefined, 400, "NUL"],
  ["a broken escape", "GET", "/v1/threads/%ff", undefined, 400, "url"],
  ["an unknown id", "GET", "/v1/threads/nope", undefined, 404, "id"],
  ["a bad cursor", "GET", "/v1/inbox?cursor=abc", undefined, 400, "cursor"],
  ["a huge cursor", "GET", `/v1/audit?cursor=${"9".repeat(30)}`, undefined, 400, "cursor"],
  ["too large a page", "GET", "/v1/participants?limit=201", undefined, 400, "200"],
  ["a negative wait", "GET", "/v1/inbox?wait=-1", undefined, 400, '"wait"'],
  ["a search without words", "GET", "/v1/search?q=%25%25", undefined, 400, "word"],
  ["a message's id for an entry's", "POST", "/v1/inbox/ack", { ids: ["k7m2k7m2k7m2"] }, 400, "entry"],
  ["a channel name with spaces", "POST", "/v1/channels", { name: "Two Words" }, 400, "two-words"],
  ["an agent in an unknown channel", "POST", "/v1/agents", { machine: "m", channels: ["nope"] }, 404, "#nope"],
  ["a cap of nothing", "PATCH", "/v1/workspace", { loopCap: 0 }, 400, "loopCap"],
  ["a webhook that is no URL", "PUT", "/v1/me/webhook", { url: "example.com" }, 400, "https://"],
  ["an unknown call", "GET", "/v1/nothing", undefined, 404, "/docs"],
])("%s is refused with its cause, and nothing is stored", async (_, method, path, body, status, cause) => {
  const before = await countRows();
  const response = await server.http(owner.token, method, path, body);
  expect(response.headers.get("content-type")).toContain("application/problem+json");
  expect(response.json).toMatchObject({ status, code: expect.any(String), detail: expect.stringContaining(cause) });
  expect(response.status).toBe(status);
  expect(await countRows()).toBe(before);
});

test("a form is told to be JSON, unless it is empty", async () => {
  const form = { "content-type": "application/x-www-form-urlencoded" };
  expect((await server.http(owner.token, "POST", "/v1/channels/general/join", "", form)).status).toBe(200);
  const { json } = await server.http(owner.token, "POST", SEND, "text=hi", {
    "content-type": "application/x-www-form-urlencoded",
  });
  expect(json).toMatchObject({ status: 400, detail: expect.stringContaining("Content-Type: application/json") });
});

test("a body with a BOM and text of exactly the limit are accepted", async () => {
  const text = "é".repeat(32_768);
  expect(
    (await server.http(owner.token, "POST", SEND, `\ufeff${JSON.stringify({ text })}\r\n`)).json.message.text,
  ).toBe(text);
});

test("no value in any documented field or parameter gives a 500", async () => {
  const { paths } = (await server.http(undefined, "GET", "/openapi.json")).json;
  const values = [
    ...[
      "",
      " ",
      "\0",
      "a\0",
      "\ud800",
      "'",
      "%",
      "{a}",
      "general",
      "x".repeat(249),
      "語".repeat(240),
      "9".repeat(15),
      "1e21",
    ],
    ...[-1, 1.5, 2 ** 31, 1e21, null, true, [], ["\0"], [1], {}],
  ];
  const valid = {
    text: "hi",
    name: "general",
    title: "t",
    files: [],
    machine: "m",
    code: "c",
    ids: [],
    topic: "t",
    q: "hi",
    url: "ftp://x",
  };
  const calls = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [], requestBody }]) => {
      const schema = requestBody?.content["application/json"]?.schema;
      const fields = [
        ...parameters.filter((field) => field.in !== "header" && field.name !== "wait"),
        ...Object.keys(schema?.properties ?? {}).map((name) => ({ name, in: "body" })),
      ];
      return fields.map((field) => ({
        path,
        method: method.toUpperCase(),
        field,
        required: schema && (schema.required ?? []),
      }));
    }),
  );
  const { owner: caller } = await server.team();
  const failures = [];
  for (const [index, { path, method, field, required }] of calls.entries()) {
    for (const value of ["a\0", ...fc.sample(fc.constantFrom(...values), { seed: index, numRuns: 6 })]) {
      const typed = encodeURIComponent(String(value).toWellFormed());
      const url = path.replace(/\{([^}]+)\}/g, (_, name) =>
        field.in === "path" && name === field.name ? typed : "general",
      );
      const query = field.in === "query" ? `?${field.name}=${typed}${field.name === "q" ? "" : "&q=hi"}` : "";
      const body = required && {
        ...Object.fromEntries(required.map((name) => [name, valid[name]])),
        ...(field.in === "body" && { [field.name]: value }),
      };
      const token = path.startsWith("/v1/workspaces") ? server.operatorToken : caller.token;
      const { status } = await server.http(token, method, url + query, body);
      if (status >= 500) failures.push({ method, path, field: field.name, value });
    }
  }
  expect(calls.length).toBeGreaterThan(80);
  expect(failures).toEqual([]);
});

test("a request that Node's parser gives up on is answered as a problem too", async () => {
  const { status, headers, json } = await server.http(undefined, "GET", `/v1/search?q=${"a".repeat(20_000)}`);
  expect([status, json.status, json.code]).toEqual([431, 431, "too_large"]);
  expect(headers.get("content-type")).toContain("application/problem+json");
});
