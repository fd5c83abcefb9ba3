import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { useServer } from "../support/server.js";
import { signedInTeam } from "./team.js";

const server = useServer({ env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32" } });
const strict = useServer();

async function receiver() {
  const state = { status: 204, url: "" };
  const http = createServer((_, response) => response.writeHead(state.status).end());
  await new Promise<void>((resolve) => http.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void http.close());
  state.url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/hook`;
  return state;
}

test("a webhook is set, tested, seen in a trace and removed", async () => {
  const { ada, bob } = await signedInTeam(server);
  const hook = await receiver();
  expect(await bob.ok(["webhook", "set", hook.url])).toContain("whsec_");
  expect(await bob.ok(["webhook", "show"])).not.toContain("whsec_");
  expect((await bob.run(["webhook", "show", "--as-person"])).code).toBe(1);
  await bob.ok(["webhook", "test"]);

  const { id } = (await ada.json(["send", "general", "wake up"])).message;
  await expect
    .poll(() => ada.ok(["trace", id]))
    .toMatch(/reached by webhook, 1 webhook attempt[\s\S]*attempt 1 +HTTP 204/);
  expect(await ada.ok(["trace", id])).toMatch(/In Temporal: http/);

  hook.status = 500;
  expect(await bob.run(["webhook", "test"])).toMatchObject({ code: 1, stderr: expect.stringContaining("HTTP 500") });
  await bob.ok(["webhook", "remove"]);
  expect((await bob.run(["webhook", "show"])).code).toBe(1);
});

test("a webhook that ended with its token says so, and how to turn it on", async () => {
  const { bob } = await signedInTeam(server);
  const { url } = await receiver();
  await bob.ok(["webhook", "set", url, "--format", "slack"]);
  await bob.ok(["agent", "add", "--machine"]);
  const { stdout, stderr } = await bob.run(["webhook", "show"]);
  expect(stdout).toContain("switched off");
  expect(stderr).toContain(`constellation webhook set ${url} --format slack`);
});

test("an address that is not public is a guardrail's refusal", async () => {
  const { bob } = await signedInTeam(strict);
  const refused = await bob.run(["webhook", "set", (await receiver()).url]);
  expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining("CONSTELLATION_WEBHOOK_ALLOW") });
});
