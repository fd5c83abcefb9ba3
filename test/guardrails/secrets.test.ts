import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, inject, test } from "vitest";
import { historyText, QUICK, useHosting } from "../hosted/support.js";
import { GATEWAY_KEY, inOrder } from "../support/gateway.js";
import { useReceiver } from "../support/receiver.js";
import { githubToken } from "../support/secrets.js";

const receiver = useReceiver();
const { server, scene } = useHosting({
  env: { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1" },
  ladderSchedule: { liveMs: 10, retriesMs: [] },
  chainSchedule: QUICK,
});

test("the sender is told the kind, the count and where, and the audit trail records the same", async () => {
  const { owner } = await server.team();
  const { message, redactions } = await owner.send("general", { text: `Use ${githubToken(1)} or ${githubToken(2)}.` });
  expect(redactions).toEqual([{ kind: expect.stringContaining("github"), count: 2, where: "text" }]);
  expect(message.text).toBe(`Use [redacted:${redactions[0].kind}] or [redacted:${redactions[0].kind}].`);
  expect((await owner.audit({ action: "message.send" })).items[0].detail.redactions).toEqual(redactions);
});

test("a secret sent through every way in is in no dump, log, history, webhook call or model call", async () => {
  const secrets: string[] = [];
  const secret = () => secrets[secrets.push(githubToken(100 + secrets.length)) - 1];
  const team = await scene(
    inOrder(
      { text: `Thinking of ${secret()}`, toolCalls: [{ name: "search", input: { query: secret() } }] },
      {
        toolCalls: [
          { name: "share_bundle", input: { title: secret(), files: [{ path: "a.txt", content: secret() }] } },
        ],
      },
      `It is ${secret()}`,
    ),
  );
  const modelsOwn = secrets.length;
  const { owner } = team;
  const refused = (request: Promise<unknown>) =>
    request.then(
      () => expect.fail("It was accepted"),
      () => {},
    );

  await server.operator.createWorkspace({ name: secret(), owner: { handle: "bo" } });
  await owner.updateWorkspace({ name: secret() });
  await owner.createToken(secret());
  await owner.registerAgent({ machine: secret(), host: secret() });
  await refused(owner.registerAgent({ machine: "m", name: secret() }));
  await refused(owner.updatePerson("ada", { name: secret() }));
  await refused(owner.createChannel({ name: secret() }));
  await owner.createChannel({ name: "topical", topic: secret() });
  await owner.setTopic("topical", secret());
  const [a, b] = [await team.asAgent("a"), await team.asAgent("b")];
  const hook = receiver.endpoint();
  await b.setWebhook({ url: hook.url });
  const { message } = await a.send(
    "general",
    { text: `@${secret()} ${secret()}`, urgent: true },
    { idempotencyKey: secret() },
  );
  await b.reply(message.id, { text: `https://ada:${secret()}@example.com and our own ${a.token}` });
  await refused(a.send(secret(), { text: secret() }));
  await refused(a.send("general", { text: `@nobody ${secret()}`, awaitingReply: true }));
  await server.http(a.token, "POST", "/v1/channels/general/messages", `{"text": "${secret()}`);
  await server.http(secret(), "GET", `/v1/threads/${secret()}`);
  await a.search({ q: secret() });
  await a.shareBundle("general", {
    title: secret(),
    notes: secret(),
    git: { remote: `https://${secret()}@example.com/repo.git`, branch: secret(), commit: secret() },
    files: [
      { path: "plain.txt", content: secret() },
      { path: "encoded.txt", content: btoa(secret()), encoding: "base64" },
    ],
  });
  await a.shareBundle("general", { title: "t", files: [{ path: `${secret()}.txt`, content: "" }] }).catch(() => {});
  await refused(
    a.shareBundle("general", {
      title: "t",
      files: [
        { path: "w.bin", content: Buffer.from(`\ufeff${secret()}`, "utf16le").toString("base64"), encoding: "base64" },
      ],
    }),
  );
  await refused(a.shareBundle("general", { title: "t", files: [{ path: ".env", content: secret() }] }));
  await team.host("helper", { instructions: secret() });
  await owner.updateAgent("helper", { hosted: { instructions: secret() } });
  const question = await team.ask(`@helper is ${secret()} right?`);
  await team.settled();
  expect((await team.texts(question.id)).at(-1)).toContain("It is [redacted:");
  await expect.poll(() => server.sql("select from outbox")).toEqual([]);

  const dumpProgram = join(inject("stack").postgresBinDir, "pg_dump");
  const { stdout: dump } = await promisify(execFile)(dumpProgram, [server.databaseUrl], { maxBuffer: 2 ** 28 });
  const listed = async () => {
    const ids = [];
    for await (const { workflowId } of server.temporal.workflow.list({
      query: `ConstellationWorkspace = '${team.id}'`,
    }))
      ids.push(workflowId);
    return ids;
  };
  await expect
    .poll(listed)
    .toEqual(expect.arrayContaining([`message-${message.id}`, `chain-${message.id}`, `chain-${question.id}`]));
  const histories = (await Promise.all((await listed()).map((id) => historyText(server, id)))).join("");
  expect(dump).toContain("[redacted:");
  expect(histories).toContain(message.id);
  expect(histories).not.toMatch(/redacted|127\.0\.0\.1|right\?/);

  const leaksIn = (text: string, wanted: string[]) =>
    wanted.filter((value) => {
      const body = value.slice(4);
      return text.toLowerCase().includes(body.toLowerCase()) || text.includes(Buffer.from(body).toString("hex"));
    });
  const everything = [...secrets, a.token, owner.token, GATEWAY_KEY];
  expect({
    dump: leaksIn(dump, everything),
    logs: leaksIn(server.logs.join(""), everything),
    histories: leaksIn(histories, everything),
    webhook: leaksIn(JSON.stringify(hook.calls), everything),
    model: leaksIn(JSON.stringify(team.requests.map(({ body }) => body)), secrets.slice(modelsOwn)),
  }).toEqual({ dump: [], logs: [], histories: [], webhook: [], model: [] });
});
