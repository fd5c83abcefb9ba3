// Runs a built release, fills it (scene.ts), and saves what it stored and answered under releases/NAME:
//
//   npx tsx test/upgrade/record.ts PATH_OF_BUILT_CHECKOUT NAME
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { Client, Connection } from "@temporalio/client";
import { historyToJSON } from "@temporalio/common/proto-utils";
import pg from "pg";
import { findTemporal, readLocalStack } from "../../stack/index.js";
import { choosePorts } from "../../stack/ports.js";
import { GATEWAY_KEY, startGateway } from "../support/gateway.js";
import { withoutMachine } from "../support/histories.js";
import { PROGRAMS_DIR } from "../support/programs.js";
import { ask } from "./answers.js";
import { modelScript, playScene, readingsOf, type Scene } from "./scene.js";

const [checkout, name] = process.argv.slice(2);
const target = join(import.meta.dirname, "releases", name);
mkdirSync(target);

const run = promisify(execFile);
const program = resolve(checkout, "dist/bin/constellation.js");
const home = mkdtempSync(join(tmpdir(), "constellation-record-"));
const keyFile = join(home, "gateway-key");
const [port] = await choosePorts([undefined]);
const url = `http://127.0.0.1:${port}`;
const gateway = await startGateway(modelScript);
// It answers with the status that the query names. The path is that of the first endpoint of the tests' receiver.
const receiver = createServer((request, response) => response.writeHead(Number(request.url.split("?")[1])).end());
await once(receiver.listen(0, "127.0.0.1"), "listening");
const receiverUrl = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/0`;
const env = {
  PATH: process.env.PATH,
  CONSTELLATION_HOME: home,
  CONSTELLATION_LOG_LEVEL: "error",
  CONSTELLATION_PORT: String(port),
  CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32",
  CONSTELLATION_TEMPORAL_BIN: await findTemporal({ home, programsDir: PROGRAMS_DIR }),
};

let stop = async () => {};

async function restart({ withGateway }: { withGateway: boolean }) {
  await stop();
  const gatewayEnv = {
    GATEWAY_BASE_URL: gateway.url,
    GATEWAY_API_KEY_HEADER: "x-api-key",
    GATEWAY_API_KEY_FILE: keyFile,
  };
  const args = ["--require", join(import.meta.dirname, "made-up.cjs"), program, "up", "--json"];
  const child = spawn(process.execPath, args, {
    env: { ...env, ...(withGateway && gatewayEnv) },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  stop = async () => void (await Promise.all([exited, child.kill()]));
  await Promise.race([once(child.stdout, "data"), exited]);
}

async function sql(text: string) {
  const client = new pg.Client((await readLocalStack(home)).databaseUrl);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

async function dumpDatabase() {
  const { databaseUrl, postgresBinDir } = await readLocalStack(home);
  const { stdout } = await run(join(postgresBinDir, "pg_dump"), ["--rows-per-insert=1000", "--no-owner", databaseUrl]);
  // Without its headings, psql's own commands and what an older Postgres lacks, any client can run it.
  return stdout.replace(/^\n*--\n-- .*\n--\n+|^(\\(un)?restrict|SET transaction_timeout) .*\n/gm, "");
}

/** The ladder comes last, which `reenact` needs. */
async function historiesOf({ ids: { waitingLadder, openChain, cappedChain, turn } }: Scene) {
  const connection = await Connection.connect({ address: (await readLocalStack(home)).temporalAddress });
  const { workflow } = new Client({ connection });
  const running = [];
  const workflowIds = [openChain, cappedChain, turn].map((id) => `chain-${id}`);
  for await (const { workflowId } of workflow.list({
    query: "WorkflowType='followTask' AND ExecutionStatus='Running'",
  }))
    workflowIds.push(workflowId);
  for (const workflowId of [...workflowIds, `message-${waitingLadder}`]) {
    const history = JSON.parse(historyToJSON(await workflow.getHandle(workflowId).fetchHistory()));
    running.push({ workflowId, history });
  }
  await connection.close();
  return running;
}

const save = (file: string, text: string) => writeFileSync(join(target, file), text);
const lines = (items: object[], replacer?) =>
  `[\n${items.map((item) => JSON.stringify(item, replacer)).join(",\n")}\n]\n`;

try {
  const { ConstellationClient } = await import(resolve(checkout, "dist/client/index.js"));
  const setKey = (usable: boolean) => writeFileSync(keyFile, usable ? GATEWAY_KEY : "");
  const cli = async (...args: string[]) => (await run(process.execPath, [program, ...args], { env, cwd: home })).stdout;
  const client = (token?: string) => new ConstellationClient({ url, token });
  const scene = await playScene({ home, receiverUrl, gateway, restart, setKey, sql, cli, client });

  const madeAt = new Date().toISOString();
  save("workflows.json", lines(await historiesOf(scene), withoutMachine));
  save("database.sql", await dumpDatabase());
  await cli("backup", join(target, "backup.gz"));
  copyFileSync(join(home, "credentials.json"), join(target, "credentials.json"));
  save("scene.json", `${JSON.stringify({ madeAt, url, receiverUrl, ...scene }, null, 2)}\n`);
  const answers = [];
  for (const reading of await readingsOf(scene, client)) answers.push(await ask(url, scene.tokens, reading));
  save("answers.json", lines(answers));
} finally {
  await stop();
  await gateway.close();
  receiver.close();
  rmSync(home, { recursive: true });
}
