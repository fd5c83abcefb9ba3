import { expect, test } from "vitest";
import { useServer } from "../support/server.js";

const server = useServer({ worker: false, env: { CONSTELLATION_SEND_RATE: "5" } });

test("a participant gets its rate and no more, is told when to return, and holds up nobody else", async () => {
  const team = await server.team();
  const bot = await team.asAgent("bot");
  const send = (key) =>
    server.http(bot.token, "POST", "/v1/channels/general/messages", { text: "hi" }, { "idempotency-key": key });
  const responses = await Promise.all(Array.from({ length: 9 }, (_, index) => send(index)));
  expect(responses.map(({ status }) => status).sort()).toEqual([201, 201, 201, 201, 201, 429, 429, 429, 429]);
  const refused = responses.find(({ status }) => status === 429);
  expect(Number(refused.headers.get("retry-after"))).toSatisfy((seconds) => seconds >= 1 && seconds <= 60);
  expect((await team.owner.audit({ action: "refusal.rate_limited" })).items).toHaveLength(1);

  expect((await send(responses.findIndex(({ status }) => status === 201))).status).toBe(201);
  expect((await team.owner.send("general", { text: "hi" })).message.seq).toBe(6);
  await server.sql("update participants set rate_window_start = rate_window_start - interval '1 minute'");
  expect((await send("next minute")).status).toBe(201);
});
