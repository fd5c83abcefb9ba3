import { request as httpRequest } from "undici";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { TURN_LIMITS } from "../../domain/hosted/limits.js";
import { OPERATIONS } from "../../operations/index.js";
import { describeFailure } from "../../tools/failures.js";
import { TOOLS } from "../../tools/index.js";
import { blocksOf } from "../hosted/support.js";
import { type GatewayRequest, type ScriptedGateway, startGateway } from "../support/gateway.js";
import { useReceiver } from "../support/receiver.js";
import { type Someone, useServer } from "../support/server.js";
import { type Request, requestsFor, type Stock, toolInputsFor } from "./inputs.js";
import {
  HIDDEN_CHANNEL,
  HIDDEN_TOPIC,
  openChannel,
  openWorld,
  startChain,
  type Things,
  type World,
  workInSecret,
} from "./world.js";

// Each walker lives in two workspaces that are alike, except that only one has the private channel and the direct
// conversations. The same requests go to both. Whatever differs in the answers has leaked.

const receiver = useReceiver();
let gateway: ScriptedGateway;
beforeAll(async () => {
  gateway = await startGateway(obey);
});
afterAll(() => gateway.close());
const server = useServer(() => ({
  env: { ...gateway.env, CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32" },
  ladderSchedule: { liveMs: 10, retriesMs: [10] },
}));

interface Step {
  what: string;
  input: string;
  status: number;
  text: string;
}

interface Walker {
  role?: Someone["role"];
  /** The hidden channel is a public one. */
  ofPublic?: true;
  /** The other workspace has the channel too, with its members and nothing else. */
  knowsRoster?: true;
  /** Happens once the channel is there. */
  before?(world: World): Promise<unknown>;
  /** Whom the walk is made as, if not pat. */
  as?(world: World): Promise<{ token: string }> | Someone;
  /** It can have no stream or webhook. */
  deaf?: true;
  /** It also has a hosted agent use its tools, which see the same whoever asks. */
  asksHosted?: true;
}

const admit = ({ ivy }: World) => ivy.addMember(HIDDEN_CHANNEL, "pat");

const WALKERS: Record<string, Walker> = {
  "an outsider": { asksHosted: true },
  "an outsider's agent": { as: ({ patBot }) => patBot },
  "a member's agent that was not added": { before: admit, as: ({ patBot }) => patBot },
  "an admin": { role: "admin", knowsRoster: true },
  "a guest": { role: "guest" },
  "a guest's agent, of a public channel": {
    role: "guest",
    ofPublic: true,
    asksHosted: true,
    as: ({ patBot }) => patBot,
  },
  "a member's post-only token": {
    before: admit,
    as: ({ pat }) => pat.createToken("ci", { postOnly: ["general"] }),
    deaf: true,
  },
  "someone who has just left": {
    async before(world) {
      const { pat, ivy } = world;
      await admit(world);
      await pat.join(HIDDEN_CHANNEL, { agent: "pat-bot" });
      const { message } = await pat.send(HIDDEN_CHANNEL, { text: "Who buys?", awaitingReply: true });
      await ivy.reply(message.id, { text: "Will you, @pat @pat-bot?", awaitingReply: true, urgent: true });
      await world.settled();
      await pat.leave(HIDDEN_CHANNEL);
    },
  },
};

test("no operation, tool, stream, webhook or notice tells an outsider anything of a private channel", async () => {
  const faces = Object.entries(TOOLS).flatMap(([face, tools]) => tools.map(({ name }) => `${face} tool ${name}`));
  const unreached = new Set([...OPERATIONS.map(({ route }) => route), ...faces]);
  // It only ends a turn.
  unreached.delete("hosted tool end_without_reply");

  for (const [name, walker] of Object.entries(WALKERS)) {
    const [real, twin] = await Promise.all([arrive(walker, true), arrive(walker, false)]);
    const hidden = await workInSecret(real.world);
    const [seen, expected] = await Promise.all([walk(real, hidden), walk(twin, hidden)]);

    for (const [index, { what, input, status, text }] of seen.entries()) {
      const asked = `${name}, ${what}, ${input}`;
      const answer = { status, body: comparable(text, hidden) };
      expect
        .soft(answer, asked)
        .toEqual({ status: expected[index].status, body: comparable(expected[index].text, hidden) });
      expect.soft([401, 500], asked).not.toContain(status);
      if (status !== 400) unreached.delete(what);
    }
  }

  expect([...unreached], "These only ever answer 400, so the walk has not tested them").toEqual([]);
}, 1_200_000);

/** Builds a workspace up to the moment before the secret work, with the walker listening. */
async function arrive(walker: Walker, hasSecrets: boolean) {
  const world = await openWorld(server, walker.role, receiver.endpoint().url);
  if (hasSecrets) {
    await openChannel(world, { private: !walker.ofPublic, topic: HIDDEN_TOPIC });
    await walker.before?.(world);
  } else if (walker.knowsRoster) await openChannel(world, { private: true });
  const { token } = (await walker.as?.(world)) ?? world.pat;
  await world.settled();
  const hear = walker.deaf ? undefined : await listen(token, world);
  await startChain(world);
  return { world, token, hear, asksHosted: walker.asksHosted };
}

/** Opens a stream and sets a webhook. What it returns gives all that they have carried. */
async function listen(token: string, world: World) {
  const endpoint = receiver.endpoint();
  await server.client(token).setWebhook({ url: endpoint.url });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const stream = server.client(token).watch({ confirm: false, signal: stop.signal });
  const streamed = [(await stream.next()).value];
  return async () => {
    const { message } = await world.ivy.send("general", { text: "That is all" });
    for await (const entry of stream) if (streamed.push(entry) && entry.message?.id === message.id) break;
    await world.settled();
    return { streamed, called: endpoint.entries().sort((a, b) => a.id - b.id) };
  };
}

/** Reads first, since a change sets ladders going, and last what would take the walker's own things away. */
async function walk({ world, token, hear, asksHosted }: Awaited<ReturnType<typeof arrive>>, hidden: Things) {
  const stock = { visible: world.visible, hidden };
  const requests = OPERATIONS.flatMap((declared) => requestsFor(declared, stock));
  const reads = requests.filter(({ method }) => method === "GET");
  const undoes = requests.filter(({ method, route }) => method === "DELETE" || route.endsWith("/leave"));
  const changes = requests.filter((request) => !reads.includes(request) && !undoes.includes(request));
  const lists = reads.filter(({ route, path }) => !route.includes(":") && path.endsWith("?"));

  const steps: Step[] = [];
  const askAll = async (some: Request[]) => {
    for (const request of some) {
      const input = `${request.path} ${JSON.stringify(request.body) ?? ""}`;
      steps.push({ what: request.route, input, ...(await ask(token, request)) });
    }
  };
  if (hear) steps.push({ what: "stream and webhook", input: "", status: 200, text: JSON.stringify(await hear()) });
  await world.settled();
  await askAll(reads);
  if (asksHosted) steps.push(...(await useHostedTools(world, stock)));
  steps.push(...(await useOwnTools(token, stock)));
  await askAll([...changes, ...lists, ...undoes]);
  return steps;
}

async function useOwnTools(token: string, stock: Stock): Promise<Step[]> {
  const calls = server.client(token);
  const project = {
    collect: async ({ title }) => ({ bundle: { title, files: [{ path: "a.txt", content: "a" }] }, warnings: [] }),
    save: async () => "a folder",
    apply: async () => ["Applied."],
    noteClaim() {},
    claimFor() {},
  };
  const steps: Step[] = [];
  for (const face of ["local", "remote"] as const) {
    for (const tool of TOOLS[face]) {
      for (const input of toolInputsFor(tool, stock)) {
        const answer = await tool.call(input, { face, calls, project }).then(
          (text) => ({ status: 200, text }),
          (error) => ({ status: error.status ?? 500, text: describeFailure(error, face) }),
        );
        steps.push({ what: `${face} tool ${tool.name}`, input: JSON.stringify(input), ...answer });
      }
    }
  }
  return steps;
}

/** What the model is to call, and what it was answered, by model: each workspace names one of its own. */
const errands = new Map<string, { uses: { name: string; input: object }[]; results: ReturnType<typeof blocksOf> }>();

function obey(request: GatewayRequest) {
  const errand = errands.get(request.modelId);
  // The walk's own messages wake it too, and a reply would race the next of them.
  if (!errand) return { toolCalls: [{ name: "end_without_reply", input: {} }] };
  const { uses, results } = errand;
  results.push(...blocksOf(request).filter(({ type }) => type === "tool_result"));
  const toolCalls = uses.slice(results.length, results.length + TURN_LIMITS.toolCallsPerAnswer);
  return toolCalls.length > 0 ? { toolCalls } : "Done.";
}

/** pat asks in #general, and the model obliges. The hosted agent itself is in the hidden channel. */
async function useHostedTools({ pat, ivy, settled }: World, stock: Stock): Promise<Step[]> {
  const all = TOOLS.hosted
    .filter(({ name }) => name !== "end_without_reply")
    .flatMap((tool) => toolInputsFor(tool, stock).map((input) => ({ name: tool.name, input })));
  const steps: Step[] = [];
  await ivy.updateAgent("helper", { hosted: { model: ivy.id } });
  while (all.length > 0) {
    const errand = { uses: all.splice(0, (TURN_LIMITS.modelCalls - 1) * TURN_LIMITS.toolCallsPerAnswer), results: [] };
    errands.set(ivy.id, errand);
    await pat.send("general", { text: "@helper look around" });
    await settled();
    errands.delete(ivy.id);
    expect(errand.results).toHaveLength(errand.uses.length);
    for (const [index, { name, input }] of errand.uses.entries()) {
      const { is_error: failed, content: text } = errand.results[index];
      steps.push({ what: `hosted tool ${name}`, input: JSON.stringify(input), status: failed ? 400 : 200, text });
    }
  }
  return steps;
}

async function ask(token: string, { method, path, body }: Request) {
  const response = await httpRequest(server.url + path, {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: method === "GET" ? undefined : JSON.stringify(body ?? {}),
  });
  const { statusCode: status, headers, body: answer } = response;
  if (!headers["content-type"]?.includes("event-stream")) return { status, text: await answer.text() };
  answer.on("error", () => {}).destroy();
  return { status, text: "" };
}

/** Presence is no secret, and positions are drawn from counters that all workspaces share. */
const PRESENCE = ["online", "lastSeenAt", "lastUsedAt"];
const POSITIONS = [
  "id",
  "entryId",
  "entry",
  "next",
  "unconfirmed",
  "work",
  "needs",
  "roster",
  "profiles",
  "grants",
  "bundles",
];

/** Blanks what any two workspaces differ in. The ids of hidden things stay. */
function comparable(text: string, hidden: Things): unknown {
  if (text.startsWith('{"type":"export"') && text.includes("\n")) {
    return text.split("\n").map((line) => comparable(line, hidden));
  }
  const kept = Object.values(hidden).flat();
  const blanked = text
    .replace(/\b(cs[ti]|whsec)_[\w+/=-]+/g, "SECRET")
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME")
    .replace(/- Time: \w+/g, "- Time: AGE")
    // Whether a message shared a workflow depends on the server's load.
    .replace(/\/workflows\/batch-/g, "/workflows/message-")
    .replace(/(127\.0\.0\.1:\d+)\/\d+/g, "$1")
    .replace(/\b[0-9a-hjkmnp-tv-z]{12}\b/g, (id) => (kept.includes(id) ? id : "ID"))
    .replace(/\bjob-[0-9a-z]{6}\b/g, "job-ID");
  if (!blanked.startsWith("{")) return withoutAges(blanked);
  const blank = (value: unknown) => (/^[1-9]\d*$/.test(String(value)) ? "POSITION" : value);
  return JSON.parse(blanked, (key, value) => {
    if (PRESENCE.includes(key)) return undefined;
    if (key === "direct") return value.toSorted();
    if (!POSITIONS.includes(key)) return value;
    return Array.isArray(value) ? value.map(blank) : blank(value);
  });
}

/** The same for a tool's text, where an entry's id stands before its author and a position after "cursor=". */
function withoutAges(text: string): string {
  return text
    .replace(/\b\d+[smh]\b/g, "AGE")
    .replace(/(was active|is offline) .*?(next look|their inbox)\./g, "is away.")
    .replace(/seen AGE ago|never seen|online/g, "PRESENCE")
    .replace(/^\d+ (?=.* AGE)|(?<=cursor=)\d+/gm, "POSITION ");
}
