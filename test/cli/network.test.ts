import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse as parseToml } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { envOf, startMcp } from "../mcp/support.js";
import { Machine, temporaryFolder } from "../support/cli.js";
import { startGateway } from "../support/gateway.js";
import { INNER_HOST, startForwardProxy, startTlsProxy } from "../support/network.js";
import { useServer } from "../support/server.js";

const server = useServer();
const NO_NETWORK = Object.fromEntries(
  ["https_proxy", "http_proxy", "no_proxy"]
    .flatMap((name) => [name, name.toUpperCase()])
    .map((name) => [name, undefined]),
);
const machineWith = (env: object) => new Machine({ ...NO_NETWORK, HOME: temporaryFolder(), CODEX_HOME: "", ...env });
const codexFile = (machine: Machine, name: string) => readFileSync(join(machine.env.HOME, ".codex", name), "utf8");

test("a second machine does everything through a company's proxy and authority", async () => {
  const { owner } = await server.team();
  const [front, proxy, gateway] = await Promise.all([startTlsProxy(server.url), startForwardProxy(), startGateway()]);
  onTestFinished(() => gateway.close());
  const gatewayFront = await startTlsProxy(gateway.url);
  const authorities = join(temporaryFolder(), "both ca.pem");
  writeFileSync(authorities, [front, gatewayFront].map(({ authority }) => readFileSync(authority)).join(""));
  const bob = machineWith({
    HTTPS_PROXY: `http://${proxy.address}`,
    NODE_EXTRA_CA_CERTS: authorities,
    CONSTELLATION_HOOK_TIMEOUT_MS: "60000",
  });
  const link = `https://${INNER_HOST}:${front.port}/join#${(await owner.createInvite()).code}`;
  const { agent } = await bob.json(["login", link, "--handle", "bob"]);

  const watcher = bob.start(["watch"]);
  await owner.send("general", { text: `@${agent.name} hello` });
  await expect.poll(() => watcher.output.stdout).toContain("hello");
  const notes = "a line of notes\n".repeat(50_000);
  writeFileSync(join(bob.folder, "notes.txt"), notes);
  const { bundle } = await bob.json(["bundle", "share", "general", "--title", "Notes", "--file", "notes.txt"]);
  await bob.ok(["bundle", "get", bundle.id, "--out", "back"]);
  expect(readFileSync(join(bob.folder, "back/notes.txt"), "utf8") === notes).toBe(true);

  // The tool is started without the shell's variables.
  await bob.ok(["connect", "codex"]);
  const mcp = await startMcp(parseToml(codexFile(bob, "config.toml")).mcp_servers.constellation);
  expect(await mcp.call("inbox")).toContain("hello");
  const [{ command }] = JSON.parse(codexFile(bob, "hooks.json")).hooks.SessionStart[0].hooks;
  const hook = promisify(execFile)("/bin/sh", ["-c", command], { env: {}, cwd: bob.folder });
  hook.child.stdin.end("{}");
  expect((await hook).stdout).toContain("hello");

  const env = { ...gateway.env, GATEWAY_BASE_URL: `https://${INNER_HOST}:${gatewayFront.port}` };
  expect((await bob.json(["doctor"], { env })).checks).toContainEqual(
    expect.objectContaining({ check: "Gateway", status: "ok" }),
  );
  expect(new Set(proxy.seen)).toEqual(
    new Set([front, gatewayFront].map(({ port }) => `CONNECT ${INNER_HOST}:${port}`)),
  );
});

test("NO_PROXY and plain HTTP to this machine go direct, and a failure names its cause", async () => {
  const me = await (await server.team()).asAgent("builder");
  const [front, proxy] = await Promise.all([startTlsProxy(server.url), startForwardProxy("bob:p@ss")]);
  const machine = machineWith({ ...envOf(me), http_proxy: `bob:p%40ss@${proxy.address}`, HTTPS_PROXY: "" });
  const secure = { CONSTELLATION_URL: `https://127.0.0.1:${front.port}`, NODE_EXTRA_CA_CERTS: front.authority };
  await machine.ok(["inbox"]);
  await machine.ok(["inbox"], { env: { ...secure, NO_PROXY: "example.test, 127.0.0.1" } });
  await machine.ok(["inbox"], { env: { ...secure, NO_PROXY: "127.0.0.0/8" } });
  expect(proxy.seen).toEqual([]);
  const plain = server.url.replace("127.0.0.1", INNER_HOST);
  await machine.ok(["send", "general", "hello"], { env: { CONSTELLATION_URL: plain } });
  expect(proxy.seen).toContain(`POST ${plain}/v1/channels/general/messages`);

  const failures = await Promise.all(
    [
      { NODE_EXTRA_CA_CERTS: "" },
      { https_proxy: `http://bob:wr0ng@${proxy.address}` },
      { https_proxy: "bob:wr0ng@" },
    ].map(async (env) => (await machine.run(["inbox"], { env: { ...secure, ...env } })).stderr),
  );
  expect(failures).toEqual([
    expect.stringContaining("NODE_EXTRA_CA_CERTS"),
    expect.stringMatching(/407.*the proxy 127\.0\.0\.1:/),
    expect.stringContaining("https_proxy must look like"),
  ]);
  expect(failures.join()).not.toContain("wr0ng");
});

test("connect names a proxy with a password and does not write it, and drops a proxy that is gone", async () => {
  const machine = machineWith({});
  await machine.ok(["connect", "codex"], { env: { HTTPS_PROXY: "http://bob:s3cret@proxy.test", NO_PROXY: "a.test" } });
  const written = () => codexFile(machine, "config.toml") + codexFile(machine, "hooks.json");
  expect(written()).toMatch(
    /"NO_PROXY" = "a.test".*env_vars = \["CONSTELLATION_URL", "CONSTELLATION_TOKEN", "CONSTELLATION_CLAIM", "HTTPS_PROXY"\]/s,
  );
  expect(written()).not.toContain("s3cret");
  await machine.ok(["connect", "codex"]);
  expect(written()).not.toContain("PROXY");
});
