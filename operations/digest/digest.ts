import { z } from "zod";
import { Since, TypedName } from "../../domain/schemas/common.js";
import { MorningDigest } from "../../domain/schemas/digest.js";
import { countsOf } from "../../domain/tasks/states.js";
import { inOrder } from "../../store/database/queries.js";
import { listJobsSince } from "../../store/jobs/read.js";
import { sumChannels } from "../../store/messages/read.js";
import { sumRuns } from "../../store/runs/runs.js";
import { countTasks, listDone, listTroubled } from "../../store/tasks/read.js";
import { sumAudit } from "../../store/workspaces/audit.js";
import { accessChannel } from "../access/lookup.js";
import { viewJob } from "../jobs/lookup.js";
import { operation } from "../operation.js";
import { catchUpOnLapses } from "../tasks/transitions.js";
import { MOST_LISTED, readNeeds } from "./needs.js";

export const digest = operation({
  route: "GET /digest",
  summary: "What needs you, and what happened since a time; by default the last 24 hours",
  who: "participant",
  query: z.object({
    since: Since.prefault("24h"),
    jobsSince: Since.optional().describe("Takes the place of `since` for `jobs`"),
    channel: TypedName.optional(),
    detail: z.literal("full").optional().describe("Adds each need's message, the lesser notices, and `unread`"),
  }),
  output: MorningDigest,
  async run(scope, { query: { since, jobsSince = since, channel: name, detail } }) {
    const { tx, actor } = scope;
    const channel = name === undefined ? undefined : await accessChannel(scope, name);
    await catchUpOnLapses(tx);
    const [jobs, counted, done, failed, stuck, channels, totals] = await inOrder(
      listJobsSince(tx, actor, jobsSince, MOST_LISTED, channel?.id),
      countTasks(tx, actor, since, channel?.id),
      listDone(tx, actor, since, MOST_LISTED, channel?.id),
      listTroubled(tx, actor, "failed", MOST_LISTED, channel?.id),
      listTroubled(tx, actor, "stuck", MOST_LISTED, channel?.id),
      sumChannels(tx, actor, since, channel?.id),
      sumAudit(tx, actor, since, channel?.id),
    );
    const counts = countsOf(Object.fromEntries(counted.map(({ state, count }) => [state, count])));
    return {
      since,
      jobs: jobs.map(viewJob),
      ...(await readNeeds(scope, [...failed, ...stuck], channel, detail === "full")),
      tasks: {
        counts,
        done,
        failed: failed.map(({ task }) => task),
        stuck: stuck.flatMap(({ task, why }) => (why ? { ...task, why } : [])),
      },
      channels,
      runs: await sumRuns(tx, actor, since, channel?.id),
      ...totals,
    };
  },
});
