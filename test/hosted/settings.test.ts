import { expect, test } from "vitest";
import { useServer } from "../support/server.js";

const server = useServer({
  worker: false,
  env: {
    GATEWAY_BASE_URL: "http://127.0.0.1:9",
    GATEWAY_API_KEY_HEADER: "x-api-key",
    GATEWAY_API_KEY: "unused",
    GATEWAY_MODEL: "m",
  },
});

test("a hosted agent gets no token, and registering it again updates it", async () => {
  const { owner } = await server.team();
  const agent = { machine: "hosted/reviewer", name: "reviewer" };
  const first = await owner.registerAgent({ ...agent, hosted: { instructions: "Review.", dailyTokenBudget: 9000 } });
  expect(first).toEqual({ participant: expect.objectContaining({ hosted: true }) });
  const again = await owner.registerAgent({ ...agent, hosted: { instructions: "Be brief." } });
  expect(again.participant.id).toBe(first.participant.id);
  await owner.updateAgent("reviewer", { hosted: { model: "other" } });
  expect(await owner.hostedSettings("reviewer")).toEqual({
    instructions: "Be brief.",
    model: "other",
    dailyTokenBudget: 9000,
    redactions: [],
  });
  await owner.updateWorkspace({ dailyTokenBudget: 3_000_000_000 });
  expect(await owner.usage()).toMatchObject({
    dailyTokenBudget: 3_000_000_000,
    tokensToday: 0,
    agents: [{ display: "ada/reviewer", dailyTokenBudget: 9000, tokensToday: 0, days: [] }],
  });
});
