import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inboxTexts, useServer } from "../support/server.js";
import { crew, refused } from "./support.js";

const server = useServer({ worker: false });

async function scene() {
  const team = await crew(server);
  const ask = async (who, text: string, thread?: string, more = {}) => {
    const draft = { text, awaitingReply: true, ...more };
    return (await (thread ? who.reply(thread, draft) : who.send("general", draft))).message.id;
  };
  const open = async () => (await team.ada.questions({ limit: 200 })).items.map(({ id }) => id).toReversed();
  return { ...team, bob: await team.team.asPerson("bob"), ask, open };
}

describe("a question", () => {
  test("to a person is answered only by someone it mentions; one to agents also by any person", async () => {
    const { ada, bob, lead, one, ask, open } = await scene();
    const [toAda, toOne] = [await ask(lead, "@ada which?"), await ask(lead, "@one which?")];
    for (const id of [toAda, toOne]) await bob.reply(id, { text: "No idea" });
    await one.reply(toAda, { text: "Nor I" });
    expect(await open()).toEqual([toAda]);
    const { message } = await ada.reply(toAda, { text: "That one" });
    expect([await open(), (await lead.answer(toAda)).answer.id]).toEqual([[], message.id]);
    await ada.retract(message.id);
    expect([await open(), await lead.answer(toAda)]).toEqual([[toAda], { answer: null }]);
  });

  test("stays open when the reply mentions another asker", async () => {
    const { ada, one, two, ask, open } = await scene();
    const first = await ask(one, "@ada which port?");
    const second = await ask(two, "@ada which host?", first);
    await ada.reply(first, { text: "@two the big one" });
    expect([await open(), await one.answer(first)]).toEqual([[first], { answer: null }]);
    expect((await two.answer(second)).answer.text).toBe("@two the big one");
  });

  test("to @all is put to the channel's members, and nobody may take that name", async () => {
    const { team, bob, lead, one, ask } = await scene();
    await one.join("general", { receive: "mentions" });
    await ask(lead, "@All who is there?");
    for (const member of [bob, one]) expect((await member.inbox()).items).toMatchObject([{ mentioned: true }]);
    expect(await inboxTexts(lead)).toEqual([]);
    await expect(team.asAgent("all")).rejects.toThrow(/@all/);
  });

  test("is on the shortlist exactly while a plain walk of its thread finds no answer", async () => {
    const names = ["ada", "bob", "lead", "one"];
    const step = fc.record({
      by: fc.constantFrom(...names),
      mentions: fc.subarray(names, { maxLength: 2 }),
      kind: fc.constantFrom("ask", "ask", "say", "say", "approval", "verdict", "retract"),
      pick: fc.nat(),
    });
    const people = await scene();
    await people.ada.updateWorkspace({ loopCap: 1000, unattendedLimit: 1000 });
    const play = async (steps) => {
      const ids = [(await people.ada.send("general", { text: "Start" })).message.id];
      for (const { by, mentions, kind, pick } of steps) {
        const text = `${mentions.map((name) => `@${name} `).join("")}words`;
        const more = { ask: { awaitingReply: true }, approval: { approval: true }, verdict: { verdict: "denied" } }[
          kind
        ];
        const target = ids[pick % ids.length];
        await (kind === "retract" ? people.ada.retract(target) : people[by].reply(target, { text, ...more })).then(
          (receipt) => receipt?.message && ids.push(receipt.message.id),
          (error) => expect(error.status).toBeLessThan(500),
        );
      }
      const walked = await server.sql(
        `select id from messages q where thread_id = $1 and awaiting_reply and retracted_at is null
          and not exists (select from messages m where m.thread_id = q.thread_id and m.seq > q.seq and answers(m, q)) order by seq`,
        [ids[0]],
      );
      expect((await people.open()).filter((id) => ids.includes(id))).toEqual(walked.map(({ id }) => id));
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), play), { seed: 12, numRuns: 25 });
  });
});

describe("an approval", () => {
  test("is settled only by a verdict, from a person it mentions, once", async () => {
    const { ada, bob, lead, one, ask, open } = await scene();
    await refused(ask(lead, "@one may I?", undefined, { approval: true }), "unknown_recipient");
    const id = await ask(lead, "@ada may I deploy?", undefined, { approval: true });
    await ada.reply(id, { text: "Approved, I suppose" });
    await refused(one.reply(id, { text: "Yes", verdict: "approved" }), "forbidden");
    await refused(bob.reply(id, { text: "Yes", verdict: "approved" }), "forbidden");
    expect(await open()).toEqual([id]);

    const verdicts = await Promise.allSettled(
      ["denied", "approved"].map((verdict) => ada.reply(id, { text: "So", verdict })),
    );
    const [given, ...others] = verdicts.flatMap((one) => one.value?.message ?? []);
    expect([others, await open(), (await lead.answer(id)).answer]).toEqual([[], [], given]);
  });

  test("among several is settled by its own id", async () => {
    const { ada, one, two, ask, open, add } = await scene();
    const thread = await add("Work");
    const first = await ask(one, "@ada drop the table?", thread, { approval: true });
    const second = await ask(two, "@ada add a column?", thread, { approval: true });
    await refused(ada.reply(thread, { text: "Yes", verdict: "approved" }), "invalid_request", first);
    await ada.reply(second, { text: "Yes", verdict: "approved" });
    expect(await open()).toEqual([first]);
  });

  test("that carries a grant takes the checks of any grant", async () => {
    const { bob, lead, ask } = await scene();
    const id = await ask(lead, "@bob may I split it?", undefined, { approval: { grant: { tasks: 5, hours: 2 } } });
    const approve = () => bob.reply(id, { text: "Yes", verdict: "approved" });
    await lead.leave("general");
    await refused(approve(), "unknown_recipient", "lead has not joined #general");
    await lead.join("general");
    await bob.leave("general");
    await refused(approve(), "not_a_member");
    expect((await bob.grants()).items).toEqual([]);
    await bob.join("general");
    expect((await approve()).grant.to.name).toBe("lead");
  });

  test("that carries a grant makes it the approver's, and denying makes none", async () => {
    const { bob, lead, ask, add } = await scene();
    const askForGrant = () =>
      ask(lead, "@bob may I split it?", undefined, { approval: { grant: { tasks: 5, hours: 2 } } });
    await bob.reply(await askForGrant(), { text: "No", verdict: "denied" });
    expect((await bob.grants()).items).toEqual([]);
    const { grant } = await bob.reply(await askForGrant(), { text: "Yes", verdict: "approved" });
    expect(grant).toMatchObject({ by: { name: "bob" }, to: { name: "lead" }, tasks: 5 });
    expect((await bob.task(await add("Part", {}, lead))).grantId).toBe(grant.id);
  });
});
