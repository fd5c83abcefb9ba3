import { expect, test } from "vitest";
import { useReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const receiver = useReceiver();
const server = useServer({ env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1" } });

test("metrics count sends, latency, the outbox, ladder outcomes and refusals", async () => {
  const team = await server.team();
  const bot = await team.asAgent("bot");
  await bot.setWebhook({ url: receiver.endpoint().url });
  const { message } = await team.owner.send("general", { text: "hi" });
  await bot.send("nowhere", { text: "hi" }).catch(() => {});
  await expect.poll(async () => (await bot.delivery(message.id)).state).toBe("finished");
  const { text } = await server.http(server.operatorToken, "GET", "/metrics");
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'constellation_sends_total{author="person"} 1',
      expect.stringMatching(/^constellation_delivery_seconds_count\{by="\w+"\} 1$/),
      "constellation_outbox_depth 0",
      "constellation_outbox_oldest_seconds 0",
      'constellation_ladder_outcomes_total{outcome="webhook"} 1',
      'constellation_refusals_total{code="not_found"} 1',
    ]),
  );
});

test("logs are JSON lines without tokens, text or searches", async () => {
  const { owner } = await server.team();
  await owner.send("general", { text: "swordfish" });
  await owner.search({ q: "swordfish" });
  await server.http(owner.token, "POST", "/v1/channels/general/messages", '{"text": "swordfish');
  await server.http(owner.token, "GET", "/v1/swordfish");
  expect(server.logs.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ route: "/v1/search", status: 200, actor: owner.id }),
  );
  for (const secret of ["swordfish", owner.token, server.operatorToken])
    expect(server.logs.join("")).not.toContain(secret);
});

test("the API describes itself", async () => {
  const { json } = await server.http(undefined, "GET", "/openapi.json");
  const send = json.paths["/v1/channels/{name}/messages"].post;
  expect(send.requestBody.content["application/json"].schema).toMatchObject({
    required: ["text"],
    additionalProperties: false,
  });
  expect(Object.keys(send.responses.default.content)).toEqual(["application/problem+json"]);
  expect((await server.http(undefined, "GET", "/docs")).text).toContain("swagger-ui");
});
