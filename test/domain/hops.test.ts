import fc from "fast-check";
import { expect, test } from "vitest";
import { decideHop } from "../../domain/hops.js";

const limits = { loopCap: 8, unattendedLimit: 200 };
const nobody = { people: 0, agents: 0 };
const decide = (facts) =>
  decideHop({
    messageId: "new",
    sender: { id: "a", kind: "agent" },
    limits,
    mentions: nobody,
    unattendedCount: 0,
    ...facts,
  });
const thread = (hop, authorId = "b", rollCallIds = null) => ({ hop, chainId: "thread's", authorId, rollCallIds });
const cause = (hop) => ({ hop, chainId: "cause's" });

test.each([
  [
    "a person resets the thread",
    { sender: { id: "p", kind: "person" }, thread: thread(8) },
    { hop: 0, chainId: "new" },
  ],
  ["a new thread with no cause", {}, { hop: 1, chainId: "new" }],
  ["a new thread joins its cause", { cause: cause(4) }, { hop: 5, chainId: "cause's" }],
  [
    "a reply after another counts the thread only",
    { thread: thread(2), cause: cause(7) },
    { hop: 3, chainId: "thread's" },
  ],
  [
    "a reply after itself follows its cause",
    { thread: thread(2, "a"), cause: cause(5) },
    { hop: 6, chainId: "cause's" },
  ],
  ["and is never below the thread", { thread: thread(6, "a"), cause: cause(1) }, { hop: 6, chainId: "thread's" }],
  ["the cap itself is allowed", { thread: thread(7) }, { accepted: true, hop: 8 }],
  ["past it is not", { thread: thread(8) }, { accepted: false, limit: "loop_cap" }],
  ["nor by a new thread", { cause: cause(8) }, { accepted: false, chainId: "cause's" }],
  ["the backstop", { unattendedCount: 200 }, { accepted: false, limit: "unattended" }],
  ["a roll call passes", { thread: thread(8, "b", ["b"]) }, { accepted: true, hop: 8, peopleOnly: false }],
  ["but not twice", { thread: thread(8, "b", ["a", "b"]) }, { accepted: false }],
  [
    "nor with an agent mentioned",
    { thread: thread(8, "b", ["b"]), mentions: { people: 1, agents: 1 } },
    { accepted: false },
  ],
  ["a thread opened at the cap is no roll call", { cause: cause(7) }, { hop: 8, rollCallIds: null }],
  [
    "a call for help passes",
    { thread: thread(8), mentions: { people: 1, agents: 0 } },
    { accepted: true, peopleOnly: true },
  ],
  [
    "below the limits it goes to everyone",
    { thread: thread(2), mentions: { people: 1, agents: 0 } },
    { peopleOnly: false },
  ],
])("%s", (_, facts, expected) => expect(decide(facts)).toMatchObject(expected));

test("no schedule of always-answering agents runs for ever", () => {
  const move = fc.record({
    pick: fc.nat(),
    where: fc.constantFrom("reply", "new thread", "own thread"),
    mentions: fc.constantFrom(nobody, { people: 0, agents: 1 }, { people: 1, agents: 0 }),
    answers: fc.integer({ min: 1, max: 3 }),
    // A slow agent answers after its cause has lapsed.
    slow: fc.boolean(),
  });
  const small = { loopCap: 8, unattendedLimit: 12 };

  fc.assert(
    fc.property(fc.integer({ min: 2, max: 5 }), fc.array(move, { minLength: 1, maxLength: 12 }), (size, moves) => {
      const agents = Array.from({ length: size }, (_, index) => ({
        id: `a${index}`,
        kind: "agent",
        sent: 0,
        ownThread: undefined,
      }));
      const waiting = [];
      let delivered = 0;

      function send(agent, inThread, facts) {
        const decision = decide({
          ...facts,
          messageId: `m${delivered}`,
          sender: agent,
          limits: small,
          thread: inThread?.tip,
          unattendedCount: agent.sent,
        });
        if (!decision.accepted) return;
        agent.sent++;
        const written = inThread ?? {};
        written.tip = { ...decision, authorId: agent.id };
        if (!inThread) agent.ownThread = written;
        if (decision.peopleOnly) return;
        delivered++;
        for (const reader of agents) if (reader !== agent) waiting.push({ reader, thread: written, cause: decision });
      }

      // Each agent has its allowance, and one roll-call answer in each thread that was opened within one.
      const bound = size * small.unattendedLimit * (1 + size);
      send(agents[0], undefined, {});
      for (let turn = 0; waiting.length > 0 && delivered <= bound; turn++) {
        const { pick, where, mentions, answers, slow } = moves[turn % moves.length];
        const [{ reader, thread, cause }] = waiting.splice(pick % waiting.length, 1);
        for (let answer = 0; answer < answers; answer++) {
          const target = { reply: thread, "new thread": undefined, "own thread": reader.ownThread }[where];
          send(reader, target, { mentions, cause: slow ? undefined : cause });
        }
      }
      expect(waiting).toEqual([]);
    }),
    { seed: 7, numRuns: 300 },
  );
});
