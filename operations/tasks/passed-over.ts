import { z } from "zod";
import { groupBy } from "../../domain/group-by.js";
import { Participant } from "../../domain/schemas/participants.js";
import { WorkerTerms } from "../../domain/schemas/tasks.js";
import { type NotAllowed, replacesCause } from "../../domain/tasks/not-allowed.js";
import { listPassedOver, type PassedOver } from "../../store/tasks/passed-over.js";
import { accessChannel } from "../access/lookup.js";
import { operation } from "../operation.js";
import { tell } from "./telling.js";
import { applyAll, holdTasks } from "./transitions.js";

const MOST_NOTED = 100;

export const notePassedOver = operation({
  route: "POST /tasks/passed-over",
  summary: "Say why you leave open tasks alone",
  description:
    "With the terms that you give `next`. Each such task's `reason` then names you and whom you do not allow. If it " +
    "was meant for you, your owner is told.",
  who: "active",
  body: WorkerTerms,
  output: z.object({ notAllowed: z.array(Participant) }),
  async run(scope, { body: { channel: name, ...allowed } }) {
    const { tx, actor } = scope;
    const channel = name === undefined ? undefined : await accessChannel(scope, name);
    if (!allowed.authorIds) return { notAllowed: [] };
    const read = () => listPassedOver(tx, actor, { ...allowed, channelId: channel?.id }, MOST_NOTED);
    const causeOf = ({ outsider, part, isExpected }: PassedOver): NotAllowed => ({
      kind: "not_allowed",
      worker: actor.name,
      outsider: outsider.display,
      isRemoved: outsider.removed === true,
      part,
      isExpected,
    });
    const isNews = (task: PassedOver): boolean => replacesCause(task.cause, causeOf(task));

    // An idle worker asks every few seconds, and nearly always needs no lock.
    const passed = await read();
    if (passed.some(isNews)) {
      await holdTasks(tx);
      const news = (await read()).filter(isNews);
      await applyAll(
        tx,
        actor,
        news.map((task) => [task, { type: "pass_over", cause: causeOf(task) }]),
      );
      const expected = news.filter(({ isExpected }) => isExpected);
      for (const [first, ...rest] of groupBy(expected, (task) => `${task.outsider.id} ${task.channelId}`).values()) {
        if (!first) continue;
        const { worker: agent, outsider, isRemoved, part } = causeOf(first);
        const facts = { taskId: first.id, count: rest.length + 1, agent, outsider, isRemoved, part };
        await tell(tx, first, [actor.ownerId], { reason: "task_not_allowed", ...facts });
      }
    }
    return { notAllowed: [...new Map(passed.map(({ outsider }) => [outsider.id, outsider])).values()] };
  },
});
