import { z } from "zod";
import { ChannelPageQuery, Id, pageOf, Since } from "../../domain/schemas/common.js";
import { Task, TaskState, TracedTask } from "../../domain/schemas/tasks.js";
import { listTasks, readTask } from "../../store/tasks/read.js";
import { channelIdFilter } from "../access/lookup.js";
import { accessJob } from "../jobs/lookup.js";
import { operation } from "../operation.js";
import { accessTask } from "./lookup.js";
import { catchUpOnLapses } from "./transitions.js";

export const tasks = operation({
  route: "GET /tasks",
  summary: "List tasks, oldest first",
  who: "participant",
  query: ChannelPageQuery.extend({
    state: z
      .string()
      .transform((typed) => [
        ...new Set(
          typed
            .toLowerCase()
            .split(",")
            .map((state) => state.trim()),
        ),
      ])
      .pipe(z.array(TaskState))
      .optional()
      .describe("One state, or several with commas between"),
    job: Id.optional(),
    for: z.literal("me").optional().describe("Those that you hold or are assigned"),
    since: Since.optional().describe('Those that came into their state since a time, or so long ago, such as "12h"'),
  }),
  output: pageOf(Task),
  async run(scope, { query }) {
    await catchUpOnLapses(scope.tx);
    const channelId = await channelIdFilter(scope, query.channel);
    const jobId = query.job === undefined ? undefined : (await accessJob(scope, query.job)).id;
    return listTasks(scope.tx, scope.actor, {
      ...query,
      channelId,
      jobId,
      states: query.state,
      own: query.for === "me",
    });
  },
});

export const task = operation({
  route: "GET /tasks/:id",
  summary: "One task; its text and its discussion are the thread of the same id",
  who: "participant",
  output: TracedTask,
  async run(scope, { params }) {
    await catchUpOnLapses(scope.tx);
    const { id, jobId } = await accessTask(scope, params.id);
    const { workflows } = scope.services;
    return {
      ...(await readTask(scope.tx, scope.actor, id)),
      traceUrl: jobId ? workflows.jobUrl(jobId) : workflows.taskUrl(id),
    };
  },
});
