import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as textOf } from "node:stream/consumers";
import { WebSocketServer } from "ws";
import { BOT_SCOPES } from "../../domain/slack/app.js";

// Slack's Web API and Socket Mode on loopback, with the limits that Slack documents.

const POST_GAP_MS = 1000;
const ACK_MS = 3000;
const MOST_RETRIES = 3;
const CALLS_A_MINUTE = {
  "chat.update": 50,
  "conversations.history": 50,
  "conversations.replies": 50,
  "chat.postEphemeral": 100,
};
/** Slack may give fewer than were asked for. */
const PAGE_ITEMS = 3;
const SCOPE_OF = {
  "chat.postMessage": "chat:write",
  "chat.postEphemeral": "chat:write",
  "chat.update": "chat:write",
  "conversations.history": "im:history",
  "conversations.replies": "im:history",
};
const BOT = { user: "UBOT", bot_id: "B1", app_id: "A1" };

/**
 * "limit" answers 429, and "too long" refuses the blocks. "cut before" and "cut after" drop the connection, before or
 * after the call takes effect.
 */
type Mishap = "limit" | "too long" | "cut before" | "cut after";

export type MockSlack = Awaited<ReturnType<typeof startSlack>>;

class Refusal extends Error {}

function refuseIf(condition: unknown, error: string) {
  if (condition) throw new Refusal(error);
}

/** Throws Slack's `invalid_blocks` for what is past Block Kit's limits. */
export function checkBlocks(blocks) {
  const within = (object, most: number) => object?.text?.length > 0 && object.text.length <= most;
  const isButton = ({ type, text, action_id, value, confirm }) =>
    type === "button" &&
    text.type === "plain_text" &&
    within(text, 75) &&
    action_id.length <= 255 &&
    value.length <= 2000 &&
    (!confirm ||
      (within(confirm.title, 100) &&
        within(confirm.text, 300) &&
        within(confirm.confirm, 30) &&
        within(confirm.deny, 30)));
  const isValid = {
    divider: () => true,
    section: ({ text }) => within(text, 3000),
    context: ({ elements }) =>
      elements.length > 0 && elements.length <= 10 && elements.every((one) => within(one, 3000)),
    actions: ({ elements }) =>
      elements.length > 0 &&
      elements.length <= 25 &&
      elements.every(isButton) &&
      new Set(elements.map(({ action_id }) => action_id)).size === elements.length,
  };
  const allValid = blocks.every((block) => isValid[block.type]?.(block) && (block.block_id ?? "").length <= 255);
  refuseIf(blocks.length > 50 || !allValid, "invalid_blocks");
}

const textsOf = ({ blocks = [] }) =>
  blocks.flatMap((block) => (block.type === "context" ? block.elements : block.type === "section" ? [block.text] : []));

/** What a reader sees of a message. */
export function shown(message): string {
  return (message.blocks ? textsOf(message) : [message])
    .map(({ text }) => text)
    .join("\n")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

/** Each mention or link that Slack could make of a message. */
export function controlsIn(message): string[] {
  return [message, ...textsOf(message)].flatMap(({ text }) => text.match(/<[^>]*>?/g) ?? []);
}

export const buttonsOf = ({ blocks = [] }) =>
  blocks.flatMap((block) => (block.type === "actions" ? block.elements : []));
export const labelsOf = (message): string[] => buttonsOf(message).map(({ text }) => text.text);

export async function startSlack() {
  const [appToken, botToken] = ["xapp", "xoxb"].map((kind) => `${kind}-1-${randomBytes(12).toString("hex")}`);
  const conversations = new Map<string, { user: string; messages; whispers: string[]; postedAt: number }>();
  const calls: { method: string; at: number; status: number }[] = [];
  const mishaps: [method: string, Mishap][] = [];
  const pausedUntil = new Map<string, number>();
  const tickets = new Set<string>();
  const unacked = new Map<string, NodeJS.Timeout>();
  /** What a well-behaved app never does. */
  const faults: string[] = [];
  const state = { scopes: [...BOT_SCOPES], isDown: false };
  let counter = 0;
  let turn = 0;
  const nextTs = () => `${Math.floor(Date.now() / 1000)}.${String(++counter).padStart(6, "0")}`;

  function conversation(id: string) {
    refuseIf(!conversations.has(id), "channel_not_found");
    return conversations.get(id);
  }

  function contentOf({ text, blocks }) {
    refuseIf(!text && !blocks, "no_text");
    refuseIf(text?.length > 4000, "msg_too_long");
    const parsed = blocks && JSON.parse(blocks);
    if (parsed) checkBlocks(parsed);
    return { text, blocks: parsed };
  }

  function page(messages, { cursor = "0" }) {
    const end = Number(cursor) + PAGE_ITEMS;
    const more = end < messages.length;
    return {
      messages: messages.slice(Number(cursor), end),
      has_more: more,
      response_metadata: { next_cursor: more ? `${end}` : "" },
    };
  }

  function add(channel: string, fields) {
    const message = { type: "message", ts: nextTs(), ...fields };
    conversation(channel).messages.push(message);
    return message;
  }

  const eventOf = (channel: string, message) => ({
    type: "event_callback",
    team_id: "T1",
    event_id: `Ev${++counter}`,
    event: { ...message, channel, channel_type: "im" },
  });

  const methods = {
    "auth.test": () => ({ team: "Example", team_id: "T1", user: "constellation", user_id: BOT.user }),
    "apps.connections.open"() {
      const ticket = randomBytes(8).toString("hex");
      tickets.add(`/${ticket}`);
      return { url: `ws://127.0.0.1:${server.address().port}/${ticket}` };
    },
    "chat.postMessage"({ channel, thread_ts, ...rest }) {
      const message = add(channel, { ...BOT, ...contentOf(rest), thread_ts });
      conversation(channel).postedAt = Date.now();
      // An app hears its own messages too.
      deliver("events_api", eventOf(channel, message));
      return { channel, ts: message.ts, message };
    },
    "chat.postEphemeral"({ channel, text }) {
      conversation(channel).whispers.push(text);
      return { message_ts: nextTs() };
    },
    "chat.update"({ channel, ts, ...rest }) {
      const message = conversation(channel).messages.find((one) => one.ts === ts);
      refuseIf(!message, "message_not_found");
      refuseIf(message.bot_id !== BOT.bot_id, "cant_update_message");
      Object.assign(message, contentOf(rest));
      deliver("events_api", eventOf(channel, { type: "message", subtype: "message_changed", ts: nextTs(), message }));
      return { channel, ts };
    },
    "conversations.history"({ channel, oldest = "0", inclusive, ...rest }) {
      const { messages } = conversation(channel);
      const withThread = (parent) => {
        const replies = messages.filter(({ thread_ts }) => thread_ts === parent.ts);
        const thread = { thread_ts: parent.ts, reply_count: replies.length, latest_reply: replies.at(-1)?.ts };
        return replies.length > 0 ? { ...parent, ...thread } : parent;
      };
      const since = messages.filter(
        ({ ts, thread_ts }) => !thread_ts && (ts > oldest || (ts === oldest && inclusive === "true")),
      );
      return page(since.map(withThread).toReversed(), rest);
    },
    "conversations.replies"({ channel, ts, ...rest }) {
      const thread = conversation(channel).messages.filter((one) => one.ts === ts || one.thread_ts === ts);
      refuseIf(thread.length === 0, "thread_not_found");
      return page(thread, rest);
    },
  };

  /** For how many seconds the call is past a rate limit. */
  function secondsOver(method: string, { channel }) {
    const now = Date.now();
    if (method === "chat.postMessage") return Number(now - (conversations.get(channel)?.postedAt ?? 0) < POST_GAP_MS);
    const recent = calls.filter((call) => call.method === method && call.status === 200 && call.at > now - 60_000);
    return recent.length >= CALLS_A_MINUTE[method] ? Math.ceil((recent[0].at + 60_000 - now) / 1000) : 0;
  }

  function answer(method: string, token: string, input) {
    try {
      refuseIf(!Object.hasOwn(methods, method), "unknown_method");
      refuseIf(![appToken, botToken].includes(token), "invalid_auth");
      refuseIf((token === appToken) !== (method === "apps.connections.open"), "not_allowed_token_type");
      refuseIf(SCOPE_OF[method] && !state.scopes.includes(SCOPE_OF[method]), "missing_scope");
      return { ok: true, ...methods[method](input) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(`${method}: ${error.message}`);
      return { ok: false, error: error.message };
    }
  }

  const server = createServer(async (request, response) => {
    const method = request.url.replace("/api/", "");
    const input = Object.fromEntries(new URLSearchParams(await textOf(request).catch(() => "")));
    const planned = mishaps.findIndex(([name]) => name === method);
    const mishap = planned < 0 ? undefined : mishaps.splice(planned, 1)[0][1];
    if (state.isDown || mishap === "cut before") return request.socket.destroy();

    if (mishap === "too long") return response.end('{"ok":false,"error":"msg_blocks_too_long"}');

    const lane = `${method} ${input.channel}`;
    if (Date.now() < pausedUntil.get(lane)) faults.push(`${method} was called before its Retry-After had passed`);
    const seconds = mishap === "limit" ? 2 : secondsOver(method, input);
    calls.push({ method, at: Date.now(), status: seconds > 0 ? 429 : 200 });
    if (seconds > 0) {
      pausedUntil.set(lane, Date.now() + seconds * 1000 - 20);
      return response.writeHead(429, { "retry-after": seconds }).end('{"ok":false,"error":"ratelimited"}');
    }
    const body = answer(method, request.headers.authorization?.replace("Bearer ", ""), input);
    if (mishap === "cut after") return request.socket.destroy();
    response.writeHead(200, { "content-type": "application/json", "x-oauth-scopes": state.scopes.join() });
    response.end(JSON.stringify(body));
  });

  const sockets = new WebSocketServer({ server, verifyClient: ({ req }) => tickets.delete(req.url) });
  sockets.on("connection", (socket) => {
    socket.on("error", () => {});
    socket.on("message", (data) => {
      const { envelope_id: id } = JSON.parse(data);
      clearTimeout(unacked.get(id));
      unacked.delete(id);
    });
    socket.send(JSON.stringify({ type: "hello", num_connections: sockets.clients.size }));
  });
  const open = () => [...sockets.clients].filter((socket) => socket.readyState === socket.OPEN);

  /** To one connection, each in turn. With none it is lost. An event that is not acknowledged in time comes again. */
  function deliver(type: "events_api" | "interactive", payload, attempt = 0) {
    const socket = open()[turn++ % open().length];
    if (!socket) return;
    const id = `envelope-${++counter}`;
    const late = () => {
      unacked.delete(id);
      if (socket.readyState === socket.OPEN) faults.push(`An envelope was not acknowledged within ${ACK_MS} ms`);
      if (type === "events_api" && attempt < MOST_RETRIES) deliver(type, payload, attempt + 1);
    };
    unacked.set(id, setTimeout(late, ACK_MS));
    socket.send(
      JSON.stringify({ envelope_id: id, type, payload, retry_attempt: attempt, accepts_response_payload: false }),
    );
  }

  await once(server.listen({ host: "127.0.0.1", port: 0 }), "listening");

  return {
    env: {
      SLACK_APP_TOKEN: appToken,
      SLACK_BOT_TOKEN: botToken,
      SLACK_API_URL: `http://127.0.0.1:${server.address().port}/api`,
    },
    state,
    calls,
    faults,
    connections: () => open().length,
    /** Happens to the next call of the method. */
    plan: (method: string, mishap: Mishap) => void mishaps.push([method, mishap]),
    cutConnections: () => open().forEach((socket) => void socket.terminate()),
    askToReconnect: () =>
      open().forEach((socket) => void socket.send(JSON.stringify({ type: "disconnect", reason: "refresh_requested" }))),

    /** Someone in Slack, with their direct messages with the app. */
    account() {
      const [user, channel] = [`U${++counter}`, `D${counter}`];
      const here = { user, messages: [], whispers: [], postedAt: 0 };
      conversations.set(channel, here);
      const fromApp = () => here.messages.filter(({ bot_id }) => bot_id === BOT.bot_id);
      return {
        user,
        channel,
        messages: here.messages,
        whispers: here.whispers,
        cards: () => fromApp().filter(({ blocks }) => blocks),
        notes: () =>
          fromApp()
            .filter(({ blocks }) => !blocks)
            .map(shown),
        /** `text` is in Slack's markup. Returns the function that delivers the event again. */
        write(text: string, fields = {}) {
          const event = eventOf(channel, add(channel, { user, text, ...fields }));
          deliver("events_api", event);
          return () => deliver("events_api", event, 1);
        },
        /** No event tells of it. */
        writeUnheard: (text: string, fields = {}) => void add(channel, { user, text, ...fields }),
        remove(text: string) {
          here.messages.splice(
            here.messages.findIndex((one) => one.text === text),
            1,
          );
        },
        edit(text: string) {
          const message = Object.assign(
            here.messages.findLast((one) => one.user === user),
            { text, edited: { user } },
          );
          deliver(
            "events_api",
            eventOf(channel, { type: "message", subtype: "message_changed", ts: nextTs(), message }),
          );
        },
        /** A button of the message as given, which may be an old copy. */
        press(message, label: string, by = user) {
          const { action_id, value } = buttonsOf(message).find(({ text }) => text.text === label);
          deliver("interactive", {
            type: "block_actions",
            user: { id: by, team_id: "T1" },
            channel: { id: channel },
            container: { type: "message", message_ts: message.ts, channel_id: channel },
            actions: [{ type: "button", action_id, value, action_ts: nextTs() }],
          });
        },
      };
    },

    async close() {
      for (const timer of unacked.values()) clearTimeout(timer);
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
