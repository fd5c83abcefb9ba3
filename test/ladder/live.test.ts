import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { identify } from "../../operations/access/actor.js";
import { announce } from "../../store/database/events.js";
import { inboxTexts, startServer, useServer } from "../support/server.js";

const server = useServer({ worker: false });
const secondApi = useServer(() => ({ worker: false, env: server.env }));

async function pair() {
  const team = await server.team();
  return { team, ada: team.owner, bot: await team.asAgent("bot") };
}

/** Collects what a client's watch yields until the test ends. */
function watching(client) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const seen = { texts: [], connections: 0, error: undefined, stop: () => stop.abort() };
  (async () => {
    for await (const { message } of client.watch({ signal: stop.signal, onConnect: () => seen.connections++ }))
      seen.texts.push(message.text);
  })().catch((error) => {
    seen.error = error;
  });
  return seen;
}

const isOnline = async (asker, { id }) => (await asker.participants()).items.find((member) => member.id === id).online;

test("a stream on another process gives what is pending, then what is new, and acknowledges nothing", async () => {
  const { ada, bot } = await pair();
  await ada.send("general", { text: "acked" });
  await bot.markRead("general");
  await ada.send("general", { text: "pending" });
  const seen = watching(secondApi.client(bot.token));
  await expect.poll(() => seen.texts).toEqual(["pending"]);
  const { message } = await ada.send("general", { text: "new\n\ndata: forged" });
  await expect.poll(() => seen.texts).toEqual(["pending", "new\n\ndata: forged"]);
  await expect.poll(async () => (await ada.delivery(message.id)).recipients[0].reachedBy).toBe("live");
  expect(await inboxTexts(bot)).toEqual(seen.texts);
});

test("a stream is not buffered by proxies", async () => {
  const { bot } = await pair();
  const response = await fetch(`${server.url}/v1/inbox/stream`, { headers: { authorization: `Bearer ${bot.token}` } });
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "x-accel-buffering": "no",
    "content-type": expect.stringContaining("text/event-stream"),
  });
  await response.body.cancel();
});

test("a long-poll on another process is woken, by its own channel only", async () => {
  const { ada, bot } = await pair();
  await ada.createChannel({ name: "ops" });
  await bot.join("ops");
  const polling = secondApi.client(bot.token).inbox({ channel: "ops", wait: 100 });
  await expect.poll(() => isOnline(ada, bot)).toBe(true);
  await ada.send("general", { text: "other" });
  await ada.send("ops", { text: "wanted" });
  expect((await polling).items).toMatchObject([{ message: { text: "wanted" } }]);
  expect(await bot.waitForInbox(0.05, { cursor: (await polling).items[0].id })).toMatchObject({
    items: [],
    pending: 2,
  });
});

test("presence follows the connection, and the receipt says who is offline", async () => {
  const { ada, bot } = await pair();
  const seen = watching(secondApi.client(bot.token));
  await expect.poll(() => seen.connections).toBe(1);
  expect((await ada.send("general", { text: "@bot here?" })).offline).toEqual([]);
  seen.stop();
  await expect.poll(() => isOnline(ada, bot)).toBe(false);
  expect((await ada.send("general", { text: "@bot gone?" })).offline).toEqual([
    { name: "bot", lastSeenAt: expect.any(String) },
  ]);
  expect(await inboxTexts(bot)).toHaveLength(2);
});

test("watching and waiting outlast a restart, and miss and repeat nothing", async () => {
  const { ada, bot } = await pair();
  let api = await startServer({ worker: false, env: server.env });
  const client = api.client(bot.token);
  const { message: question } = await bot.send("general", { text: "Ready?", awaitingReply: true });
  const answer = client.waitForAnswer(question, 100);
  const seen = watching(client);
  await ada.send("general", { text: "before" });
  await expect.poll(() => seen.texts).toEqual(["before"]);
  await api.stop();
  await ada.reply(question.id, { text: "while down" });
  api = await startServer({ worker: false, env: { ...server.env, CONSTELLATION_PORT: new URL(api.url).port } });
  onTestFinished(api.stop);
  await ada.send("general", { text: "after" });
  await expect.poll(() => seen.texts).toEqual(["before", "while down", "after"]);
  expect((await answer).text).toBe("while down");
});

test("a message sent while the listener is cut off still arrives", async () => {
  const { ada, bot } = await pair();
  const seen = watching(bot);
  await expect.poll(() => seen.connections).toBe(1);
  await server.sql(
    "select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = current_database() and application_name = 'constellation'",
  );
  await ada.send("general", { text: "unheard" });
  await expect.poll(() => seen.texts).toEqual(["unheard"]);
});

test("revoking a token ends its stream and its long-poll, on any process", async () => {
  const { ada, bot } = await pair();
  const seen = watching(secondApi.client(bot.token));
  const polling = bot.inbox({ wait: 100 }).catch((error) => error);
  await expect.poll(() => server.sql("select from presence where participant_id = $1", [bot.id])).toHaveLength(2);
  await ada.revokeToken((await bot.tokens()).items[0].id);
  expect(await polling).toMatchObject({ code: "unauthenticated" });
  await expect.poll(() => seen.error).toMatchObject({ code: "unauthenticated" });
});

test("a paused agent is not woken until it is resumed", async () => {
  const { ada, bot } = await pair();
  await ada.updateAgent("bot", { paused: true });
  const seen = watching(bot);
  await ada.send("general", { text: "held" });
  expect(await bot.inbox({ wait: 0.2 })).toMatchObject({ items: [], pending: 1 });
  expect(seen.texts).toEqual([]);
  await ada.updateAgent("bot", { paused: false });
  await expect.poll(() => seen.texts).toEqual(["held"]);
});

test("a client that stops reading is dropped before its backlog is read", async () => {
  const { ada, bot } = await pair();
  for (let count = 0; count < 400; count++) await ada.send("general", { text: "short" });
  await server.sql("update messages set text = repeat('long ', 13000) where author_id = $1", [ada.id]);
  const socket = connect(Number(new URL(server.url).port), "127.0.0.1").pause();
  onTestFinished(() => void socket.destroy());
  socket
    .on("error", () => {})
    .write(`GET /v1/inbox/stream HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer ${bot.token}\r\n\r\n`);
  await expect.poll(() => isOnline(ada, bot)).toBe(true);
  await expect.poll(() => isOnline(ada, bot), { interval: 500 }).toBe(false);
  const [{ unread }] = await server.sql(
    "select count(*)::int as unread from inbox_entries where recipient_id = $1 and handed_at is null",
    [bot.id],
  );
  expect(unread).toBeGreaterThan(0);
});

test("a watch gives an entry whose id was given out before, as after a restore", async () => {
  const { team, ada, bot } = await pair();
  const seen = watching(bot);
  await ada.send("general", { text: "before" });
  await expect.poll(() => seen.texts).toEqual(["before"]);
  await server.sql("update inbox_entries set created_at = now() + interval '1 s' where workspace_id = $1", [team.id]);
  await server.sql("update messages set text = 'after' where workspace_id = $1", [team.id]);
  const { tokenId } = await identify(server.services.db, bot.token);
  // Ends the stream, and leaves the token good for the next.
  await server.services.db.transaction(team.id, (tx) => announce(tx, { revokedTokenIds: [tokenId] }));
  await expect.poll(() => seen.texts).toEqual(["before", "after"]);
});
