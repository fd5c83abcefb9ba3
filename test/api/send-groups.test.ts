import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { SendGroups } from "../../api/send-groups.js";
import { ConstellationError } from "../../domain/errors.js";
import { identify } from "../../operations/access/actor.js";
import { asSendRequest, performTogether } from "../../operations/messages/together.js";
import { reply, send } from "../../operations/messages/write.js";
import { perform } from "../../operations/perform.js";
import { lockChannel } from "../../store/channels/channels.js";
import { fanOut } from "../../store/inbox/fan-out.js";
import { inboxTexts, useServer } from "../support/server.js";
import { crew } from "../tasks/support.js";

const server = useServer({ worker: false });

const often = <Value>(usual: Value, ...rare: Value[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 3 }, fc.constantFrom(...rare));

const Request = fc.record({
  by: fc.constantFrom(..."a a a a b b b b c c c ci paused ada bob".split(" ")),
  // A channel, or how far back the message is that it replies to.
  to: fc.constantFrom<string | number>("general", "general", "side", "side", "missing", "direct", 0, 0, 0, 0, 1, 2, 5),
  text: fc.constantFrom("plain", "plain", "plain", "plain", "@a", "@b", "@c", "@all", "@ada help", "@nobody"),
  draft: often<object>({}, { awaitingReply: true }, { approval: true }, { urgent: true }),
  replyTo: often(undefined, "auto"),
  key: often(undefined, "one", "two"),
  twice: often(false, true),
});

const Script = fc.record({
  limits: fc.record({ loopCap: fc.integer({ min: 2, max: 5 }), unattendedLimit: fc.integer({ min: 2, max: 6 }) }),
  sendRate: fc.constantFrom(0, 0, 8, 14),
  groups: fc.array(
    fc.record({ readers: fc.subarray(["a", "b", "c"]), requests: fc.array(Request, { minLength: 6, maxLength: 14 }) }),
    { minLength: 4, maxLength: 4 },
  ),
});

const ASKED_AND_ANSWERED = {
  limits: { loopCap: 5 },
  sendRate: 0,
  groups: [
    {
      readers: [],
      requests: [
        { by: "a", to: 0, text: "plain", draft: { awaitingReply: true } },
        { by: "b", to: 0, text: "plain" },
      ],
    },
  ],
};

/** Plays a script in a new workspace, and gives all that came of it, with names for its ids. */
async function play({ limits, sendRate, groups }, together: boolean) {
  const team = await server.team();
  const [ada, bob] = [team.owner, await team.asPerson("bob")];
  await ada.updateWorkspace(limits);
  await ada.createChannel({ name: "side" });
  const cast = {
    ada,
    bob,
    a: await team.asAgent("a", ada, ["general", "side"]),
    b: await team.asAgent("b", bob, ["general", "side"]),
    c: await team.asAgent("c"),
    paused: await team.asAgent("paused"),
    ci: await ada.registerAgent({ machine: "ci", name: "ci", postOnly: ["general"] }),
  };
  await server.sql("update participants set paused = true where id = $1", [cast.paused.id]);
  const direct = (await cast.a.sendDirect(["b"], { text: "between us" })).message.id;
  const ids = [(await ada.send("side", { text: "Who is there?", awaitingReply: true })).message.id];
  const { db } = server.services;
  const services = { ...server.services, sendRate };
  const answers = [];

  for (const { readers, requests } of groups) {
    for (const name of readers) await cast[name].inbox();
    const calls = [];
    for (const { by, to, text, draft, replyTo, key, twice } of requests) {
      const id = to === "direct" ? direct : typeof to === "number" ? ids.at(-1 - (to % ids.length)) : undefined;
      const call = { services, operation: id ? reply : send, caller: await identify(db, cast[by].token) };
      const input = { params: { id, name: to }, body: { text, ...draft, replyTo }, idempotencyKey: key };
      for (const _ of twice ? [1, 2] : [1]) calls.push(asSendRequest(call, input));
    }
    const outcomes = together ? await db.transaction(team.id, (tx) => performTogether(tx, calls)) : undefined;
    for (const request of calls) {
      const groups = outcomes && { join: async () => outcomes.get(request) ?? expect.fail("It was left out") };
      const carry = async (commit) => {
        const committed = await commit();
        if (together) return committed;
        for (const { work } of committed.posted) await db.transaction(team.id, (tx) => fanOut(tx, work.channelId));
        return committed;
      };
      const answer = await perform({ ...request.call, groups, carry }, request.input).catch((error) => {
        if (!(error instanceof ConstellationError)) throw error;
        return { code: error.code, detail: error.message.replace(/in \d+ s/, "") };
      });
      answers.push(answer);
      if (answer.message && !ids.includes(answer.message.id)) ids.push(answer.message.id);
    }
  }

  const named = await server.sql(
    `select id, name from participants where workspace_id = $1
    union all select id, case when kind = 'direct' then 'direct' else name end from channels where workspace_id = $1
    union all select id, 'message ' || row_number() over (order by position) from messages where workspace_id = $1`,
    [team.id],
  );
  const names = new Map(named.map(({ id, name }) => [id, name]));
  const plain = (value) =>
    JSON.stringify(value, (key, field) =>
      /At$/.test(key) ? undefined : key === "direct" ? field.toSorted() : field,
    ).replace(/\b\w{12}\b/g, (word) => names.get(word) ?? word);
  const stored = {};
  for (const [table, columns] of Object.entries(COMPARED)) {
    const rows = await server.sql(`select ${columns} from ${table} t where workspace_id = $1`, [team.id]);
    stored[table] = rows.map(plain).sort();
  }
  return { answers: answers.map((answer) => JSON.parse(plain(answer))), stored };
}

const idAt = (position: string) => `(select id from messages where position = t.${position}) as ${position}`;

const COMPARED = {
  messages: `to_jsonb(t) - '{workspace_id, position, created_at}'::text[] as row`,
  channels: "id, last_seq, last_person_seq",
  participants: `id, rate_count, unattended_count, help_count, ${idAt("last_wrote")},
    case when kind = 'agent' then (select id from messages where position = attended_by) end as attended_by`,
  inbox_entries: `recipient_id, case when kind = 'message' then item_id end, addressed, mentioned, urgent,
    cue_at is null as unseen, acked_at is null as pending`,
  stops:
    "agent_id, thread_id, to_thread_id, (select id from messages where id = t.chain_id) as chain_id, limit_kind, unsent",
  notices: "recipient_id, facts, thread_id",
  question_shortlist: "message_id",
  idempotency_keys: "participant_id, message_id",
  audit: "action, person_id, agent_id, channel_id, detail->'hop' as hop",
  outbox: "job->'kind' as kind, job->'event'->'hop' as hop, job->'threadId' as thread, pressing, batchable",
};

test("a group gets the answers, and stores the rows, of the same sends one by one", async () => {
  const met = new Set();
  const property = fc.asyncProperty(Script, async (script) => {
    const [alone, together] = await Promise.all([play(script, false), play(script, true)]);
    expect(together).toEqual(alone);
    const ids = alone.answers.flatMap(({ message }) => message?.id ?? []);
    if (new Set(ids).size < ids.length) met.add("a repeat");
    for (const { code, resumed, message } of alone.answers)
      met.add(code ?? (resumed ? "a resume" : message.peopleOnly ? "a call for help" : "a message"));
    for (const { limit } of alone.stored.notices.map((row) => JSON.parse(row).facts)) met.add(`the ${limit} limit`);
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: 11,
    examples: [[ASKED_AND_ANSWERED]],
    unbiased: true,
    endOnFailure: true,
  });
  expect([...met]).toEqual(
    expect.arrayContaining([
      ...["a message", "a repeat", "a resume", "a call for help", "the loop_cap limit", "the unattended limit"],
      ...["rate_limited", "idempotency_mismatch", "agent_paused", "not_a_member", "not_found", "unknown_recipient"],
    ]),
  );
});

/** The first goes alone, and the others, which arrive meanwhile, together. */
async function atOnce(sender, requests: { text: string; id?: string }[]) {
  const { services } = server;
  const [groups, caller] = [new SendGroups(services.db), await identify(services.db, sender.token)];
  return Promise.allSettled(
    requests.map(({ text, id }) =>
      perform(
        { services, operation: id ? reply : send, caller, groups },
        { params: { name: "general", id }, body: { text } },
      ),
    ),
  );
}

const texts = (...all: string[]) => all.map((text) => ({ text }));

test("sends that wait share a transaction, which writes their inboxes, and one that comes alone leaves that to its ladder", async () => {
  const { team, one, two } = await crew(server);
  await atOnce(one, texts("1"));
  expect(await inboxTexts(two)).toEqual([]);
  await atOnce(one, texts("2", "3", "4", "5"));
  expect((await inboxTexts(two)).sort()).toEqual(["1", "2", "3", "4", "5"]);
  const commits = await server.sql(
    "select string_agg(text, '' order by seq) as texts from messages where workspace_id = $1 group by xmin::text order by 1",
    [team.id],
  );
  expect(commits).toEqual([{ texts: "1" }, { texts: "2" }, { texts: "345" }]);
});

test("two servers' groups, over the same channels and senders, deliver each message once and in order", async () => {
  const { ada, one, two } = await crew(server);
  await ada.createChannel({ name: "side" });
  for (const agent of [one, two]) await agent.join("side");
  const { services } = server;
  const callers = await Promise.all([one, two].map(({ token }) => identify(services.db, token)));
  const servers = [new SendGroups(services.db), new SendGroups(services.db)];
  const numbers = Array.from({ length: 20 }, (_, index) => index + 1);
  // Each request goes to both, as a retry would, and one of them takes the requests backwards.
  const sendThrough = (groups, order: number[]) =>
    order.map((number) =>
      perform(
        { services, operation: send, caller: callers[number % 3 ? 0 : 1], groups },
        { params: { name: number % 2 ? "general" : "side" }, body: { text: "go" }, idempotencyKey: `key-${number}` },
      ),
    );
  const [first, second] = await Promise.all(
    [numbers, numbers.toReversed()].map((order, index) => Promise.all(sendThrough(servers[index], order))),
  );
  expect(second.toReversed()).toEqual(first);
  for (const channel of ["general", "side"]) {
    const { items } = await ada.inbox({ channel });
    expect(items.map(({ message }) => message.seq)).toEqual(numbers.slice(0, 10));
  }
});

test("a send that Postgres rejects fails alone", async () => {
  const { ada, one } = await crew(server);
  await server.sql("alter table messages add constraint picky check (text <> 'rejected')");
  onTestFinished(() => server.sql("alter table messages drop constraint picky"));
  const settled = await atOnce(one, texts("1", "2", "rejected", "3"));
  expect(settled.map(({ status }) => status)).toEqual(["fulfilled", "fulfilled", "rejected", "fulfilled"]);
  expect((await ada.history("general")).items.map(({ text }) => text).sort()).toEqual(["1", "2", "3"]);
});

test("a reply in a task's thread leaves its group, and still reaches the task", async () => {
  const { ada, one, add, stateOf } = await crew(server);
  const id = await add("Work");
  await one.claimTask(id);
  await one.reply(id, { text: "@ada which one?", awaitingReply: true });
  await one.releaseTask(id);
  expect(await stateOf(id)).toBe("waiting");
  const settled = await atOnce(ada, [...texts("1", "2"), { id, text: "That one" }, ...texts("3")]);
  expect(settled.map(({ status }) => status)).toEqual(Array(4).fill("fulfilled"));
  expect(await stateOf(id)).toBe("open");
});

test("sends that wait for a channel hold up no other workspace", async () => {
  const [{ team, ada, one }, other] = [await crew(server), await server.team()];
  const [general] = (await ada.channels()).items;
  const { waiting } = await server.services.db.transaction(team.id, async (tx) => {
    await lockChannel(tx, general.id);
    const waiting = Promise.all(Array.from({ length: 40 }, () => one.send("general", { text: "Later" })));
    await expect
      .poll(() =>
        server.sql("select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"),
      )
      .not.toEqual([]);
    await Promise.all([1, 2, 3, 4].map(() => other.owner.send("general", { text: "Now" })));
    return { waiting };
  });
  expect(new Set((await waiting).map(({ message }) => message.seq)).size).toBe(40);
  expect(await inboxTexts(ada)).toHaveLength(40);
});
