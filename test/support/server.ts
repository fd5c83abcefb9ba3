import { Client, Connection } from "@temporalio/client";
import pg from "pg";
import { afterAll, beforeAll, inject } from "vitest";
import { allPages, ConstellationClient, nodeTransport, type Participant } from "../../client/index.js";
import { newOperatorToken } from "../../domain/ids.js";
import { readConfig } from "../../server/config.js";
import { startApi } from "../../server/listen.js";
import { createLog } from "../../server/log.js";
import { openServices, type ServiceOptions } from "../../server/services.js";
import { startWorker } from "../../worker/worker.js";
import { createMigratedDatabase } from "./database.js";
import { noteLockFaults } from "./lock-faults.js";

export interface ServerOptions extends ServiceOptions {
  /** Settings as a user would give them. By default: a new database, the shared Temporal, no send rate. */
  env?: Record<string, string>;
  /** False runs the API alone, with no way to Temporal. */
  worker?: boolean;
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** A participant's client, with who they are. */
export type Someone = ConstellationClient & Participant & { token: string };

/** A server for all tests of the file or `describe` block. Its fields are set once the tests run. */
export function useServer(options: ServerOptions | (() => ServerOptions | Promise<ServerOptions>) = {}): TestServer {
  const server = {} as TestServer;
  beforeAll(async () => {
    Object.assign(server, await startServer(typeof options === "function" ? await options() : options));
  });
  afterAll(() => server.stop?.());
  return server;
}

/** The real API and worker in this process, on real Postgres and Temporal. */
export async function startServer({ env = {}, worker: withWorker = true, ...options }: ServerOptions = {}) {
  const stack = inject("stack");
  const settings = {
    DATABASE_URL: env.DATABASE_URL ?? (await createMigratedDatabase()),
    TEMPORAL_ADDRESS: stack.temporalAddress,
    CONSTELLATION_TEMPORAL_UI_URL: stack.temporalUiUrl,
    CONSTELLATION_OPERATOR_TOKEN: newOperatorToken(),
    CONSTELLATION_PORT: "0",
    CONSTELLATION_SEND_RATE: "0",
    // On a busy machine a crowd of requests can wait longer than the usual limit for a connection.
    CONSTELLATION_QUERY_SECONDS: "100",
    ...env,
  };
  const logs: string[] = [];
  const log = createLog("debug", {
    write(line) {
      logs.push(line);
      noteLockFaults(line);
      if (line.startsWith('{"level":"error"')) console.error(line);
    },
  });
  const services = await openServices(readConfig(settings), log, { localTemporal: true, ...options });
  const worker = withWorker ? startWorker(services) : undefined;
  const api = await startApi(services, settings.CONSTELLATION_OPERATOR_TOKEN);
  await worker?.ready;
  const connection = Connection.lazy({ address: settings.TEMPORAL_ADDRESS });
  const superuser = new pg.Pool({ connectionString: settings.DATABASE_URL, idleTimeoutMillis: 1000 });
  superuser.on("error", () => {});

  const client = (token?: string) => new ConstellationClient({ url: api.url, token, transport: nodeTransport });
  const someone = ({ participant, token }): Someone => Object.assign(client(token), participant, { token });
  const operator = client(settings.CONSTELLATION_OPERATOR_TOKEN);

  return {
    url: api.url,
    /** For a second process on the same database. */
    env: settings,
    databaseUrl: settings.DATABASE_URL,
    operatorToken: settings.CONSTELLATION_OPERATOR_TOKEN,
    operator,
    client,
    services,
    logs,
    temporal: new Client({ connection }),
    /** As the superuser, to look behind the API or to move a clock. */
    sql: async (text: string, values?: unknown[]) => (await superuser.query(text, values)).rows,

    /** A raw call; a body that is not a string is sent as JSON. */
    async http(token: string | undefined, method: string, path: string, body?: unknown, headers = {}) {
      const response = await fetch(api.url + path, {
        method,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...(body !== undefined && { "content-type": "application/json" }),
          ...headers,
        },
        body:
          body === undefined || typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
      });
      // The stream never ends.
      const isStream = response.ok && path.startsWith("/v1/inbox/stream");
      const text = isStream ? await response.body.cancel().then(() => "") : await response.text();
      const json = /\bjson\b/.test(response.headers.get("content-type") ?? "") && text ? JSON.parse(text) : undefined;
      return { status: response.status, headers: response.headers, text, json };
    },

    /** A new workspace, owned by the person `ada`. Everyone in it but a guest starts in #general. */
    async team() {
      const signIn = await operator.createWorkspace({ name: "Test", owner: { handle: "ada" } });
      const owner = someone(signIn);
      return {
        id: signIn.workspace.id,
        owner,
        async asPerson(handle: string, role: Participant["role"] = "member") {
          const { code } = await owner.createInvite({ role, channels: role === "guest" ? ["general"] : undefined });
          const person = someone(await client().acceptInvite({ code, handle }));
          if (role === "guest") await owner.removeMember("general", handle);
          return person;
        },
        async asAgent(name: string, of: Someone = owner, channels?: string[]) {
          return someone(await of.registerAgent({ machine: `machine of ${name}`, name, channels }));
        },
      };
    },

    async stop() {
      await api.stop();
      await worker?.stop();
      await Promise.all([services.close(), connection.close()]);
    },
  };
}

/** The texts in someone's inbox, oldest first. */
export async function inboxTexts(reader: ConstellationClient) {
  const entries = await allPages((page) => reader.inbox(page));
  return entries.map(({ message, notice }) => message?.text ?? notice?.text);
}

export async function noticesOf(reader: ConstellationClient) {
  return (await allPages((page) => reader.inbox(page))).flatMap(({ notice }) => notice ?? []);
}
