import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, type ExpectStatic, inject, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { createDatabase } from "../support/database.js";
import { CHECKOUT, commitWorkingTree, copyFromCheckout, ENV, run } from "./support.js";

const TYPED_USE = `
import { ConstellationClient, type Receipt } from "constellation/client";
import { invokeModelGateway } from "constellation/gateway";

const client = new ConstellationClient({ url: "http://127.0.0.1:7420" });
const receipt: Receipt = await client.send("general", { text: "Hello" });
// @ts-expect-error It is a number, so the types that come from the schemas did not decay to any.
receipt.delivered.toUpperCase();
// @ts-expect-error The options are missing.
invokeModelGateway({});
`;

let scratch: string;
let tarball: string;
let gitUrl: string;

beforeAll(async () => {
  scratch = realpathSync(mkdtempSync(join(tmpdir(), "constellation-package-")));
  const copy = join(scratch, "checkout");
  await commitWorkingTree(copy);
  gitUrl = `git+${pathToFileURL(copy)}`;
  // This run's build is packed. The installs from git are the ones that build from nothing.
  copyFromCheckout(["dist", ...manifest.bundleDependencies.map((name) => `node_modules/${name}`)], copy);
  await run(copy, "npm", ["pack", "--ignore-scripts", "--pack-destination", scratch]);
  tarball = join(scratch, `constellation-${manifest.version}.tgz`);
}, 600_000);

afterAll(() => rmSync(scratch, { recursive: true, force: true }), 600_000);

describe("installed outside the checkout", { concurrent: true, timeout: 1_800_000 }, () => {
  test("globally from a tarball, with its own Postgres and Temporal", async ({ expect }) => {
    const { postgresBinDir, temporalBin } = inject("stack");
    const programs = { CONSTELLATION_POSTGRES_BIN: postgresBinDir, CONSTELLATION_TEMPORAL_BIN: temporalBin };
    await expectToWork(expect, await installGlobally("from-tarball", tarball), programs);
  });

  test("globally from a git URL", async ({ expect }) => {
    await expectToWork(expect, await installGlobally("from-git", gitUrl), await runningServers());
  });

  test("as a dependency from a tarball, then from a git URL", async ({ expect }) => {
    const folder = join(scratch, "project");
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    for (const source of [tarball, gitUrl]) {
      // The second install keeps the dependencies of the first, and nothing of the package itself.
      rmSync(join(folder, "node_modules/constellation"), { recursive: true, force: true });
      await install(folder, [source]);
      await expectToWork(
        expect,
        { folder, bin: join(folder, "node_modules/.bin/constellation") },
        await runningServers(),
      );
    }
  });
});

function install(prefix: string, args: string[]) {
  const env = { NODE_EXTRA_CA_CERTS: process.env.INSTALL_CA_CERTS };
  return run(prefix, "npm", ["install", "--prefix", prefix, "--prefer-offline", "--no-audit", ...args], env);
}

async function installGlobally(name: string, source: string) {
  const prefix = join(scratch, name);
  mkdirSync(prefix);
  await install(prefix, ["--global", source]);
  return { folder: join(prefix, "lib"), bin: join(prefix, "bin/constellation") };
}

async function runningServers() {
  return { DATABASE_URL: await createDatabase(), TEMPORAL_ADDRESS: inject("stack").temporalAddress };
}

/** `folder` is one from which Node finds the package. */
async function expectToWork(
  expect: ExpectStatic,
  { folder, bin }: { folder: string; bin: string },
  settings: Record<string, string>,
) {
  const home = { CONSTELLATION_HOME: mkdtempSync(join(tmpdir(), "constellation-home-")) };
  const cli = async (...args: string[]) => JSON.parse(await run(folder, bin, [...args, "--json"], home));
  const node = (code: string, env = {}) => run(folder, process.execPath, ["--input-type=module", "-e", code], env);

  const env = { ...ENV, ...settings, ...home, CONSTELLATION_PORT: "0" };
  const server = spawn(bin, ["up", "--json"], { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] });
  let complaints = "";
  server.stderr.on("data", (text) => (complaints += text));
  const ended = once(server, "close");
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended.then(() => [])]);
    expect(line, complaints).toBeDefined();
    const { url } = JSON.parse(line);
    expect(await (await fetch(url)).text()).toContain("<script");
    expect((await fetch(`${url}/docs`)).status).toBe(200);

    const { token } = await cli("agent", "add", "builder", "--remote");
    const { message } = await cli("ask", "general", "@builder how is the build?");
    const example = readFileSync(join(CHECKOUT, "docs/rest.md"), "utf8").match(/```js\n(.*?)```/s)?.[1] ?? "";
    expect(await node(example, { CONSTELLATION_URL: url, CONSTELLATION_TOKEN: token })).toContain("Answered");
    expect((await cli("inbox")).items).toMatchObject([{ message: { text: "The build is green." } }]);

    // Bundles are read on a thread with an entry of its own, and only a worker can finish a ladder.
    writeFileSync(join(folder, "notes.txt"), "Notes\n");
    const { bundle } = await cli("bundle", "share", "general", "--title", "Notes", "--file", "notes.txt");
    expect(bundle.files).toMatchObject([{ path: "notes.txt", bytes: 6 }]);
    const headers = { authorization: `Bearer ${token}` };
    await expect
      .poll(async () => (await fetch(`${url}/v1/messages/${message.id}/delivery`, { headers })).json())
      .toMatchObject({ state: "finished" });
  } finally {
    server.kill();
    await ended;
    rmSync(home.CONSTELLATION_HOME, { recursive: true, force: true });
  }

  const gateway = 'import { invokeModelGateway } from "constellation/gateway"; console.log(typeof invokeModelGateway);';
  expect(await node(gateway)).toBe("function\n");
  writeFileSync(join(folder, "typed.mts"), TYPED_USE);
  const types = ["--types", "node", "--typeRoots", join(CHECKOUT, "node_modules/@types")];
  const strictly = ["--noEmit", "--strict", "--module", "nodenext", ...types];
  expect(await run(folder, join(CHECKOUT, "node_modules/.bin/tsc"), [...strictly, "typed.mts"])).toBe("");
}
