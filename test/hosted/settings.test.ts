import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadGateway } from "../../server/gateway.js";
import { Machine, temporaryFolder } from "../support/cli.js";
import { useHosting } from "./support.js";

const { server, scene } = useHosting();

test("a hosted agent gets no token, registering it again updates it, and only its people may", async () => {
  const { owner, host, asAgent, asPerson } = await scene(() => "");
  const hosted = { instructions: "Review.", dailyTokenBudget: 9000 };
  const first = await owner.registerAgent({ machine: "hosted/reviewer", name: "reviewer", hosted });
  expect(first).toEqual({ participant: expect.objectContaining({ hosted: true }), created: true });
  expect(await host("reviewer")).toEqual(first.participant);
  await owner.updateAgent("reviewer", { hosted: { model: "other" } });
  expect(await owner.hostedSettings("reviewer")).toEqual({
    instructions: "Be reviewer.",
    model: "other",
    dailyTokenBudget: 9000,
    redactions: [],
  });
  await owner.updateWorkspace({ dailyTokenBudget: 3_000_000_000 });
  expect(await owner.usage()).toMatchObject({
    dailyTokenBudget: 3_000_000_000,
    agents: [{ display: "ada/reviewer", dailyTokenBudget: 9000, tokensToday: 0, days: [] }],
  });

  for (const other of [await asAgent("builder"), await asPerson("bob")]) {
    const raise = { dailyTokenBudget: 4_000_000_000 };
    await expect(other.updateAgent("reviewer", { hosted: raise })).rejects.toMatchObject({ code: "forbidden" });
    await expect(other.updateWorkspace(raise)).rejects.toMatchObject({ code: "forbidden" });
    await expect(other.hostedSettings("reviewer")).rejects.toMatchObject({ code: "forbidden" });
  }
  await expect(owner.registerAgent({ machine: "hosted/reviewer" })).rejects.toMatchObject({ code: "invalid_request" });
  await expect(owner.updateAgent("builder", { hosted })).rejects.toMatchObject({ code: "not_found" });
});

test("the CLI hosts an agent, asks it and shows its usage, and a script cannot raise a budget", async () => {
  const s = await scene(() => "Ship it.");
  const machine = new Machine();
  await machine.ok(["login", (await s.owner.createLink()).url]);
  writeFileSync(join(machine.folder, "reviewer.md"), "\ufeffReview.\r\nBe brief.\r\n");
  await machine.ok(["agent", "host", "Reviewer", "--instructions-file", "reviewer.md", "--daily-token-budget", "50k"]);
  expect(await machine.ok(["ask", "general", "@reviewer ready?", "--wait", "60"])).toContain("Ship it.");
  expect(await machine.ok(["agent", "usage"])).toMatch(/ada\/reviewer +15 +50,000 +15/);

  const raise = ["agent", "host", "reviewer", "--daily-token-budget", "60,000"];
  expect((await machine.run(raise)).code).toBe(3);
  expect((await machine.run(["workspace", "set", "--daily-token-budget", "9M"])).code).toBe(3);
  await machine.ok(raise, { terminal: true });
  await s.owner.updateAgent("reviewer", { name: "critic" });
  await machine.ok(["agent", "host", "reviewer", "--instructions", "Another."]);
  expect(await s.owner.hostedSettings("critic")).toMatchObject({
    instructions: "Review.\nBe brief.",
    dailyTokenBudget: 60_000,
  });
  expect(server.logs.join()).not.toContain("Be brief");
});

test("the gateway's settings come from variables, a key file that may change, and a module", async () => {
  const { gateway, requests } = await scene(() => "OK");
  const folder = temporaryFolder();
  const [keyFile, config] = [join(folder, "key"), join(folder, "gateway.mjs")];
  writeFileSync(config, "export default { model: 'from-module', defaultMaxTokens: 99 }");
  const setup = await loadGateway({
    ...gateway.env,
    GATEWAY_API_KEY: " ",
    GATEWAY_API_KEY_FILE: keyFile,
    GATEWAY_CONFIG: config,
  });
  if (setup.state !== "ready") throw new Error(setup.problem);
  expect(setup.answerTokens).toBe(99);
  for (const key of ["\ufefffirst\r\n", "second"]) {
    writeFileSync(keyFile, key);
    await setup.provider.complete({ messages: [] });
  }
  expect(requests.map(({ headers, modelId }) => `${headers["x-api-key"]} ${modelId}`)).toEqual([
    "first from-module",
    "second from-module",
  ]);

  writeFileSync(join(folder, "bad.mjs"), "throw new Error('hush-hush')");
  expect(await loadGateway({})).toMatchObject({ state: "unset" });
  for (const [change, named] of [
    [{ GATEWAY_API_KEY_HEADER: "" }, "Set GATEWAY_API_KEY_HEADER."],
    [{ GATEWAY_BASE_URL: "hush-hush" }, "GATEWAY_BASE_URL"],
    [{ GATEWAY_CONFIG: join(folder, "bad.mjs") }, "GATEWAY_CONFIG"],
  ] as const) {
    const broken = await loadGateway({ ...gateway.env, ...change });
    expect(broken).toEqual({ state: "broken", problem: expect.stringContaining(named) });
    expect(JSON.stringify(broken)).not.toContain("hush-hush");
  }
});
