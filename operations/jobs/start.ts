import { type Principal, requireNoGuest } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { newId } from "../../domain/ids.js";
import { ingest, ingestChannelName, vouchRedacted } from "../../domain/ingest.js";
import { requireStorable } from "../../domain/jobs/commands.js";
import { JOB_DEFAULTS } from "../../domain/limits.js";
import { Job, NewJob } from "../../domain/schemas/jobs.js";
import { checkPlan } from "../../domain/tasks/plans.js";
import { type ChannelRow, insertChannel, lockChannel } from "../../store/channels/channels.js";
import { inOrder } from "../../store/database/queries.js";
import { markRetired } from "../../store/jobs/agents.js";
import { insertJob } from "../../store/jobs/jobs.js";
import { JobSettings } from "../../store/jobs/read.js";
import { lockSender } from "../../store/members/sender.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { accessChannel, accessParticipant } from "../access/lookup.js";
import { joinChannels } from "../channels/membership.js";
import { retriesOf } from "../messages/retries.js";
import { sendMessage } from "../messages/send.js";
import { operation, type Scope } from "../operation.js";
import { makeTasks } from "../tasks/insert.js";
import { apply, holdTasks } from "../tasks/transitions.js";
import { addJobAgent } from "./agents.js";
import { deadlineOf } from "./bounds.js";
import { accessJob, viewJob } from "./lookup.js";
import { readJob, settle } from "./settle.js";
import { adoptPlan } from "./tasks.js";

export const createJob = operation({
  route: "POST /jobs",
  summary: "Start a job",
  description:
    "Stores it with its plan, whole or not at all. The caller has seen the check pass on `base`; a runner does the work.",
  who: "person",
  locksRoster: true,
  idempotent: true,
  posts: true,
  body: NewJob,
  output: Job,
  status: 201,
  async run(scope, { body, idempotencyKey }) {
    const { tx, actor } = scope;
    const { check, setup = null, doneWhen = null, branch, remote = null, copy, protect, plan, approvePlan } = body;
    const { budgetUsd = null, maxTokens = null, maxTasks = JOB_DEFAULTS.maxTasks } = body;
    requireStorable({ check, "set-up": setup, "done-when": doneWhen, branch, remote, copy, protect });
    const settings = JobSettings.parse({ ...body, setup, doneWhen, remote });
    const goal = ingest(body.goal, "goal");
    const retries = retriesOf(scope, idempotencyKey, ["job", goal.text, settings]);
    const earlier = await retries?.findEarlier();
    if (earlier) return viewJob(await accessJob(scope, earlier.messageId));
    if (plan) checkPlan(plan, maxTasks);
    const bounds = { endsAt: deadlineOf(body.endsAt), budgetUsd, maxTokens, maxTasks };

    await holdTasks(tx);
    const id = newId();
    const channel = body.channel === undefined ? await addChannel(scope, id) : await accessChannel(scope, body.channel);
    const allowed: Principal[] = [];
    for (const name of body.allow) allowed.push(await accessParticipant(scope, name));
    const agent = await addJobAgent(tx, id, actor);
    // Joining may take the last lock, so those of the send come first. The job's own agent only lends its name.
    await inOrder(lockChannel(tx, channel.id), lockSender(tx, actor.id), markRetired(tx, [agent.id]));
    for (const member of [actor, ...allowed]) await joinChannels(tx, actor, member, [channel]);
    await sendMessage(scope, { channel }, { ...goal, id, act: "opens_task" });

    const place = { id, channelId: channel.id, authorId: actor.id };
    const allowedIds = [...new Set(allowed.map((one) => one.id))].filter((one) => one !== actor.id);
    await inOrder(
      insertJob(tx, { ...place, ...bounds, agentId: agent.id, allowedIds, settings, approvePlan }),
      recordAudit(tx, actor, "job.start", id, { channelId: channel.id }),
      retries?.remember(id, null),
    );
    const [planner] = await makeTasks(tx, actor, [{ ...place, jobId: id, role: "plan", wanted: true }]);
    if (plan && planner) {
      const askId = approvePlan ? newId() : undefined;
      await adoptPlan(tx, await readJob(tx, id), actor, plan, askId);
      await apply(tx, actor, planner, { type: "bring_plan", askId });
    }
    return viewJob(await settle(tx, id));
  },
});

/** Named by the job's id, since admins see the names of private channels. */
async function addChannel({ tx, actor }: Scope, jobId: string): Promise<ChannelRow> {
  requireNoGuest(actor, "start a job without naming one of their channels");
  const name = ingestChannelName(`job-${jobId}`);
  const channel = await insertChannel(tx, {
    id: newId(),
    name,
    topic: vouchRedacted(""),
    kind: "private",
    createdBy: actor.id,
  });
  if (!channel) throw new ConstellationError("name_taken", `#${name} exists already. Try again.`);
  await recordAudit(tx, actor, "channel.create", name, { channelId: channel.id, private: true });
  return channel;
}
