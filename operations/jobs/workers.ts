import { z } from "zod";
import type { Principal } from "../../domain/actor.js";
import { ConstellationError } from "../../domain/errors.js";
import { ingest, vouchRedacted } from "../../domain/ingest.js";
import { statusOf } from "../../domain/jobs/state.js";
import { LIMITS } from "../../domain/limits.js";
import { Id, NoContent, WaitSeconds } from "../../domain/schemas/common.js";
import {
  Assignment,
  FromRunner,
  Heartbeat,
  HeartbeatAnswer,
  JobBoard,
  JobWorker,
  NewWorkers,
  WorkRequest,
} from "../../domain/schemas/runners.js";
import { noteJobRunWith } from "../../store/access/tokens.js";
import { announce } from "../../store/database/events.js";
import { inOrder } from "../../store/database/queries.js";
import { listJobAgents } from "../../store/jobs/agents.js";
import { countWorkers, dropLandingLease, putLandingLease } from "../../store/jobs/jobs.js";
import { type JobRow, readLanes } from "../../store/jobs/read.js";
import { readParticipant } from "../../store/members/participants.js";
import { markHeld, markRenewed } from "../../store/tasks/leases.js";
import { listOpenInJob } from "../../store/tasks/open.js";
import type { TaskRow } from "../../store/tasks/rows.js";
import { findTask, listHeldBy } from "../../store/tasks/states.js";
import { recordAudit } from "../../store/workspaces/audit.js";
import { issueToken } from "../access/credentials.js";
import { accessChannel } from "../access/lookup.js";
import { joinChannels } from "../channels/membership.js";
import { operation, type Scope } from "../operation.js";
import { findFree } from "../tasks/picking.js";
import { apply, catchUpOnLapses, endClaims } from "../tasks/transitions.js";
import { addJobAgent, retire } from "./agents.js";
import { readAssignment } from "./assignments.js";
import { accessJob, crewOf, requireNotEnded, viewJob } from "./lookup.js";
import { holdAsRunner, leaseName, restoreClaims } from "./runners.js";
import { settle } from "./settle.js";

export const addWorkers = operation({
  route: "POST /jobs/:id/workers",
  summary: "Add workers to a job",
  description: "Each is an agent of yours, until its runner leaves or the job ends.",
  who: "person",
  locksRoster: true,
  body: NewWorkers,
  output: z.object({ workers: z.array(JobWorker) }),
  status: 201,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    const job = await holdAsRunner(scope, params.id);
    requireNotEnded(job);
    const channel = await accessChannel(scope, job.channel);
    const machine = ingest(body.machine, "machine").text;
    const before = await countWorkers(tx, job.id, body.count);
    const workers: JobWorker[] = [];
    for (let number = before + 1; number <= before + body.count; number++) {
      const agent = await addJobAgent(tx, job.id, actor, { number, machine });
      await joinChannels(tx, actor, agent, [channel], "mentions");
      const { token } = await issueToken(tx, {
        participantId: agent.id,
        label: vouchRedacted("job"),
        notAfter: actor.tokenExpiresAt,
      });
      workers.push({ agent: await readParticipant(tx, agent.id), token });
    }
    await noteJobRunWith(tx, actor.tokenId, job.id);
    await recordAudit(tx, actor, "job.join", job.id, { channelId: job.channelId, workers: body.count });
    return { workers };
  },
});

export const leaveJob = operation({
  route: "POST /jobs/:id/leave",
  summary: "Take a runner and its workers off a job",
  description: "Their tasks are given back, and the landing lease is free at once.",
  who: "person",
  locksRoster: true,
  body: FromRunner.extend({ agentIds: z.array(Id).max(LIMITS.jobWorkers) }),
  output: NoContent,
  status: 204,
  async run(scope, { params, body }) {
    const { tx, actor } = scope;
    const job = await holdAsRunner(scope, params.id);
    const agents = await ownWorkers(scope, job, body.agentIds);
    await endClaims(
      tx,
      actor,
      await listHeldBy(
        tx,
        agents.map(({ id }) => id),
      ),
      "release",
    );
    await dropLandingLease(tx, job.id, leaseName(scope, body.runner));
    await settle(tx, job.id);
    await retire(tx, agents);
    await announce(tx, { channel: { id: job.channelId } });
  },
});

export const jobBoard = operation({
  route: "GET /jobs/:id/board",
  summary: "What a job's workers and its landing queue are doing",
  who: "participant",
  query: z.object({
    after: z.coerce.number().int().optional().describe("Wait while `version` is this"),
    wait: WaitSeconds,
  }),
  output: JobBoard,
  waits: {
    seconds: ({ query }) => query.wait,
    topics: async (scope, { params }) => [`channel ${(await accessJob(scope, params.id)).channelId}`],
    isReady: ({ version }, { query }) => version !== query.after,
  },
  async run(scope, { params }) {
    await catchUpOnLapses(scope.tx);
    // In this order, so that a change between the two reads leaves the version behind, and the next poll gets it.
    const job = await accessJob(scope, params.id);
    const { free, next } = statusOf(job);
    return { job: viewJob(job), version: job.version, free, next, ...(await readLanes(scope.tx, job.id)) };
  },
});

export const heartbeat = operation({
  route: "POST /jobs/:id/heartbeat",
  summary: "Renew a runner's claims, and take or renew the job's landing lease",
  who: "person",
  body: Heartbeat,
  output: HeartbeatAnswer,
  async run(scope, { params, body: { runner, claims, leaseSeconds } }) {
    const { tx } = scope;
    const job = await holdAsRunner(scope, params.id);
    await restoreClaims(scope, claims);
    const working = (await ownWorkers(scope, job)).filter(({ paused }) => !paused);
    const held = new Map(
      (
        await listHeldBy(
          tx,
          working.map(({ id }) => id),
        )
      ).map(({ id, claim }) => [id, claim]),
    );
    const isHeld = ({ taskId, claim }: (typeof claims)[number]): boolean => held.get(taskId) === claim;
    const [, lands] = await inOrder(
      markRenewed(
        tx,
        claims.filter(isHeld).map(({ taskId }) => taskId),
        leaseSeconds,
      ),
      putLandingLease(tx, job.id, leaseName(scope, runner), leaseSeconds),
    );
    await settle(tx, job.id);
    return { lost: claims.filter((one) => !isHeld(one)).map(({ taskId }) => taskId), lands };
  },
});

export const requestWork = operation({
  route: "POST /jobs/:id/work",
  summary: "Claim a task of a job for each of these idle workers",
  description: "A worker that holds one already is given that one again.",
  who: "person",
  body: WorkRequest,
  output: z.object({ assignments: z.array(Assignment) }),
  async run(scope, { params, body: { workers, leaseSeconds: seconds } }) {
    const { tx } = scope;
    const job = await settle(tx, params.id, await holdAsRunner(scope, params.id));
    const agentIds = workers.map(({ agentId }) => agentId);
    const agents = await ownWorkers(scope, job, agentIds);
    const held = await listHeldBy(
      tx,
      agents.map(({ id }) => id),
    );
    if (held.length > 0)
      await markRenewed(
        tx,
        held.map(({ id }) => id),
        seconds,
      );
    if (agents.length === 0 && workers.length > 0 && !job.ending)
      throw new ConstellationError("not_found", `None of these workers is on job ${job.id} any more. Start new ones.`);

    let { free } = statusOf(job);
    const assignments: Assignment[] = [];
    for (const agent of agents
      .filter(({ paused }) => !paused)
      .toSorted((a, b) => agentIds.indexOf(a.id) - agentIds.indexOf(b.id))) {
      let task = held.find(({ holderId }) => holderId === agent.id);
      if (!task && free > 0) {
        task = await findNext(scope, job, workers[agentIds.indexOf(agent.id)]?.last);
        free = task ? free - 1 : 0;
        if (task) {
          await markHeld(tx, task.id, { holderId: agent.id, seconds, listensTo: crewOf(job) });
          await apply(tx, agent, task, { type: "claim" });
        }
      }
      if (task) assignments.push(await readAssignment(scope, job, task, agent.id));
    }
    return { assignments };
  },
});

async function findNext({ tx }: Scope, job: JobRow, last: string[] | undefined): Promise<TaskRow | undefined> {
  if (job.planState !== "done") return findTask(tx, job.id);
  return findFree(tx, [(offset, limit) => listOpenInJob(tx, job.id, offset, limit)], last);
}

async function ownWorkers({ tx, actor }: Scope, job: JobRow, ids?: string[]): Promise<Principal[]> {
  return (await listJobAgents(tx, job.id, ids)).filter(({ ownerId }) => ownerId === actor.id);
}
