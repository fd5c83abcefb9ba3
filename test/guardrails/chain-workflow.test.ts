import { expect, test } from "vitest";
import { useReceiver } from "../support/receiver.js";
import { useServer } from "../support/server.js";

const receiver = useReceiver();
const env = { CONSTELLATION_WEBHOOK_ALLOW: "127.0.0.1/32" };
const server = useServer({ env });
const brief = useServer({ chainSchedule: { idleMs: 1500, personMs: 600_000, historyEvents: 15 } });

async function converse(on, replies) {
  const team = await on.team();
  const [a, b] = [await team.asAgent("a"), await team.asAgent("b")];
  const { message } = await a.send("general", { text: "@b start" });
  for (let turn = 0; turn < replies; turn++) await (turn % 2 ? a : b).reply(message.id, { text: "next" });
  return { team, a, b, id: message.id, handle: on.temporal.workflow.getHandle(`chain-${message.id}`) };
}

/** The hops that the workflow's latest run was told of. */
async function hopsIn(handle) {
  const { events } = await handle.fetchHistory();
  const signals = events.flatMap((event) => event.workflowExecutionSignaledEventAttributes?.input.payloads ?? []);
  return signals.flatMap(({ data }) => JSON.parse(data).hop?.hop ?? []).sort();
}

test("a single message has no workflow", async () => {
  const { a, id, handle } = await converse(server, 0);
  expect(await a.chain(id)).toMatchObject({ hops: 1, traceUrl: null });
  await expect(handle.describe()).rejects.toThrow("not found");
});

test("the workflow's history shows the chain from its second hop", async () => {
  const { a, id, handle } = await converse(server, 3);
  await expect.poll(() => hopsIn(handle)).toEqual([2, 3, 4]);
  const chain = await a.chain(id);
  expect(chain).toMatchObject({ hops: 4, state: "open", traceUrl: expect.stringContaining(`chain-${id}`) });
  expect(chain.path.map(({ display, hop }) => `${hop} ${display}`)).toEqual([
    "1 ada/a",
    "2 ada/b",
    "3 ada/a",
    "4 ada/b",
  ]);
});

test("when the cap stops it, it sends the owner's notice up its ladder", async () => {
  const { team, a, id } = await converse(server, 7);
  const phone = receiver.endpoint();
  await team.owner.setWebhook({ url: phone.url });
  await expect(a.reply(id, { text: "ninth" })).rejects.toMatchObject({ code: "loop_cap" });
  await expect
    .poll(() => phone.entries().filter(({ notice }) => notice))
    .toMatchObject([{ notice: { reason: "loop_cap", threadId: id } }]);
  const [notice] = await server.sql("select id from notices where workspace_id = $1", [team.id]);
  const { parentExecution } = await server.temporal.workflow.getHandle(`notice-${notice.id}`).describe();
  expect(parentExecution.workflowId).toBe(`chain-${id}`);
});

test("it ends when idle, and a later hop starts it again", async () => {
  const { a, id, handle } = await converse(brief, 1);
  await expect.poll(async () => (await handle.describe()).status.name).toBe("COMPLETED");
  expect(await a.chain(id)).toMatchObject({ hops: 2 });
  await a.reply(id, { text: "again" });
  await expect.poll(() => hopsIn(handle)).toEqual([3]);
  expect((await a.chain(id)).path).toHaveLength(3);
});

test("a stopped chain outlasts continuing as new, and ends only after a person has written", async () => {
  const { team, a, id, handle } = await converse(brief, 7);
  await expect(a.reply(id, { text: "ninth" })).rejects.toMatchObject({ code: "loop_cap" });
  const firstEvent = async () => (await handle.fetchHistory()).events[0].workflowExecutionStartedEventAttributes;
  const timers = async () =>
    (await handle.fetchHistory()).events.flatMap(
      (event) => event.timerStartedEventAttributes?.startToFireTimeout.seconds.toString() ?? [],
    );
  await expect.poll(async () => (await timers()).at(-1)).toBe("600");
  // Repeated hops lengthen the history until the workflow continues as new.
  const { runId } = await handle.describe();
  const hop = { messageId: id, authorId: a.id, hop: 1 };
  await expect
    .poll(async () => {
      await handle.signal("event", { type: "hop", hop });
      return (await handle.describe()).runId;
    })
    .not.toBe(runId);
  expect((await firstEvent()).continuedExecutionRunId).toBeTruthy();
  await expect.poll(async () => (await timers()).at(-1)).toBe("600");
  await expect.poll(() => a.chain(id)).toMatchObject({ hops: 8, state: "capped" });

  await team.owner.reply(id, { text: "Enough" });
  await handle.result();
});
