import { afterAll, beforeAll, expect } from "vitest";
import { allPages } from "../../client/index.js";
import { type GatewayRequest, type GatewayScript, type ScriptedGateway, startGateway } from "../support/gateway.js";
import { type ServerOptions, type Someone, type TestServer, useServer } from "../support/server.js";

export const QUICK = {
  idleMs: 60_000,
  personMs: 60_000,
  historyEvents: 1000,
  calls: { attempts: 3, firstRetryMs: 20, heartbeatMs: 60_000 },
};

/** A server with a scripted gateway. Each test's `scene` is a new workspace, and takes the gateway over. */
export function useHosting(options: ServerOptions = {}) {
  const gateway = {} as { current: ScriptedGateway };
  beforeAll(async () => {
    gateway.current = await startGateway();
  });
  afterAll(() => gateway.current.close());
  const server = useServer(() => ({
    chainSchedule: QUICK,
    ...options,
    env: { ...gateway.current.env, ...options.env },
  }));
  return { server, scene: (script: GatewayScript) => sceneOn(server, gateway.current, script) };
}

export async function sceneOn(server: TestServer, gateway: ScriptedGateway, script: GatewayScript) {
  const team = await server.team();
  gateway.requests.length = 0;
  gateway.script = script;
  const turns = () => server.sql("select * from hosted_turns where workspace_id = $1", [team.id]);
  return {
    ...team,
    gateway,
    requests: gateway.requests,
    turns,
    async host(name: string, hosted = {}, of: Someone = team.owner) {
      const settings = { instructions: `Be ${name}.`, ...hosted };
      return (await of.registerAgent({ machine: `hosted/${name}`, name, hosted: settings })).participant;
    },
    async ask(text: string, who: Someone = team.owner) {
      return (await who.send("general", { text, awaitingReply: true })).message;
    },
    /** A turn is claimed in the transaction of the message that causes it, so none left means that all is done. */
    settled: () => expect.poll(async () => (await turns()).length).toBe(0),
    thread: (id: string) => allPages((page) => team.owner.thread(id, page)),
    texts: async (id: string) => (await allPages((page) => team.owner.thread(id, page))).map(({ text }) => text),
    pendingFor: async (name: string) => (await team.owner.participants()).items.find((p) => p.name === name)?.pending,
  };
}

export const callerOf = ({ body }: GatewayRequest) => /You are @([\w-]+)/.exec(JSON.stringify(body.system))?.[1];

export const blocksOf = ({ body }: GatewayRequest, index = -1) =>
  body.messages.at(index)?.content as ReturnType<typeof JSON.parse>[];

/** The lines of JSON in a text that the model was given. */
export const quotedIn = (text: string) =>
  text.split("\n").flatMap((line) => (line.startsWith("[") ? [] : JSON.parse(line)));

export const shownIn = (request: GatewayRequest) => quotedIn(blocksOf(request, 0)[0].text);

/** Holds an answer back until `open` is called. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** A workflow's history, with its payloads readable. */
export async function historyText(server: TestServer, workflowId: string) {
  const history = await server.temporal.workflow.getHandle(workflowId).fetchHistory();
  const walk = (value: unknown): string => {
    if (value instanceof Uint8Array) return Buffer.from(value).toString();
    return typeof value === "object" && value ? Object.values(value).map(walk).join(" ") : String(value);
  };
  return walk(history.events);
}
