import { expect } from "vitest";
import type { Someone, TestServer } from "../support/server.js";
import { laddersDone } from "./support.js";

/** Names and ids that a request can carry, by kind. */
export type Things = Record<string, string[]>;

/** The kind of thing meant by a field, by one tool's field, or by the parameter after this part of a path. */
export const KIND_OF: Record<string, string> = {
  channel: "channel",
  channels: "channel",
  postOnly: "channel",
  messages: "message",
  thread: "message",
  threads: "message",
  replyTo: "message",
  bundles: "bundle",
  "get_bundle id": "bundle",
  files: "path",
  ids: "entry",
  entries: "entry",
  q: "word",
  query: "word",
  participant: "person",
  participants: "person",
  members: "person",
  to: "person",
  add: "person",
  from: "person",
  actor: "person",
  agent: "agent",
  agents: "agent",
  invites: "invite",
  tokens: "token",
  workspaces: "workspace",
  url: "url",
  cursor: "cursor",
  through: "entry",
  tasks: "task",
  dependsOn: "task",
  after: "task",
  "task id": "task",
  "task bundle": "bundle",
  "task do": "verb",
  runs: "run",
  grants: "grant",
  bundleId: "bundle",
  assignee: "person",
  authorIds: "personId",
  parent: "agent",
  since: "time",
  state: "state",
  job: "job",
  jobs: "job",
  jobId: "job",
  checks: "check",
  id: "check",
  taskIds: "task",
  jobsSince: "time",
  taskId: "task",
  last: "task",
  agentId: "personId",
  agentIds: "personId",
  allow: "person",
};

export const HIDDEN_CHANNEL = "merger";
export const HIDDEN_WORD = "zanzibar";
export const COMMIT = "c0".repeat(20);
const CREDENTIAL = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;

export type World = Awaited<ReturnType<typeof openWorld>>;

/** One of everything that a channel can hold. A new concept is added here, and its fields to `KIND_OF`. */
async function furnish({ ivy, ian }: Record<"ivy" | "ian", Someone>, channel: string, word: string): Promise<Things> {
  const question = await ivy.send(channel, { text: `@pat @pat-bot @ian is ${word} ready?`, awaitingReply: true });
  const reply = await ian.reply(question.message.id, { text: `Which ${word}, @ivy @pat?`, awaitingReply: true });
  const path = `${word}.txt`;
  const { bundle } = await ivy.shareBundle(channel, { title: word, files: [{ path, content: word }] });
  const approval = await ian.send(channel, { text: `@pat @ivy may ${word} go?`, approval: true });
  const { grant } = await ivy.createGrant(channel, { to: "ian-bot", tasks: 1, hours: 1, text: word });
  const add = async (terms = {}) => (await ivy.createTask(channel, { text: `@pat ${word}`, ...terms })).task.id;
  const [held, done] = [await add({ paths: [path] }), await add()];
  await add({ dependsOn: [held] });
  await add({ urgent: true });
  for (const id of [done, held]) await ian.claimTask(id);
  const run = await ian.startRun(held, { claim: 1, role: "work" });
  await ian.appendLog(run.id, { offset: 0, text: `${word}\n` });
  await ian.updateRun(run.id, { usage: { costUsd: 1, inputTokens: 1 }, outcome: "finished" });
  await ian.finishTask(done, { text: word });
  const terms = { goal: word, branch: word, base: COMMIT, check: word, plan: { tasks: [{ text: word }] } };
  const job = await ivy.createJob({ ...terms, channel });
  await ivy.heartbeat(job.id, { runner: word, claims: [], leaseSeconds: 3600 });
  await ivy.recordCheck(job.id, {
    runner: word,
    id: word,
    kind: "head",
    commit: COMMIT,
    outcome: "failed",
    output: word,
  });
  return {
    job: [job.id],
    check: [word],
    channel: [channel],
    word: [word],
    message: [reply.message.id, approval.message.id],
    bundle: [bundle.id],
    path: [path],
    task: [held],
    run: [run.id],
    grant: [grant.id],
  };
}

/** A workspace in which ivy and ian have things to keep from pat. Everyone has an agent, such as pat-bot, and ivy hosts one. */
export async function openWorld(server: TestServer, role: Someone["role"], spareUrl: string) {
  const team = await server.team();
  const { owner } = team;
  await owner.updateWorkspace({ loopCap: 2 });
  const { code } = await owner.createInvite({ role, channels: ["general"] });
  const { participant, token } = await server.client().acceptInvite({ code, handle: "pat" });
  const pat: Someone = Object.assign(server.client(token), participant, { token });
  const [ivy, ian] = [await team.asPerson("ivy"), await team.asPerson("ian")];
  const patBot = await team.asAgent("pat-bot", pat);
  const [ivyBot, ianBot] = [await team.asAgent("ivy-bot", ivy), await team.asAgent("ian-bot", ian)];
  await ivy.registerAgent({ machine: "hosted", name: "helper", hosted: { instructions: "Help." } });
  // Otherwise it would answer the walk's questions, each at a moment of its own.
  await ivy.join("general", { agent: "helper", receive: "mentions" });
  const visible: Things = {
    ...(await furnish({ ivy, ian }, "general", "lunch")),
    person: ["ivy"],
    agent: ["pat-bot"],
    entry: ["0"],
    invite: [(await owner.createInvite()).id],
    token: [(await pat.createToken()).id],
    workspace: [team.id],
    url: [spareUrl],
    cursor: ["0"],
    personId: [ivy.id],
    time: ["2020-01-01T00:00:00Z"],
    state: ["open"],
    verb: ["list", "next"],
  };
  const settled = () => laddersDone(server, team.id);
  return { pat, patBot, ivy, ivyBot, ian, ianBot, visible, settled };
}

/** Its name and members, which is all that an admin may know. */
export async function openChannel({ ivy }: World, settings: { private: boolean; topic?: string }) {
  await ivy.createChannel({ name: HIDDEN_CHANNEL, ...settings });
  for (const name of ["ian", "ivy-bot", "ian-bot", "helper"]) await ivy.addMember(HIDDEN_CHANNEL, name);
}

export const HIDDEN_TOPIC = `Buying ${HIDDEN_WORD} with ${CREDENTIAL}`;

/** Starts the chain that `workInSecret` carries on. */
export const startChain = ({ patBot }: World) => patBot.send("general", { text: "@ivy-bot have a look" });

/** All that can happen out of pat's sight. It names pat wherever it can. */
export async function workInSecret(world: World): Promise<Things> {
  const { ivy, ivyBot, ian, ianBot } = world;
  const text = `@pat @pat-bot must not hear of ${HIDDEN_WORD}`;

  const hop = await ivyBot.send(HIDDEN_CHANNEL, { text: `@ian-bot ${text}` });
  await expect(ianBot.reply(hop.message.id, { text })).rejects.toMatchObject({ code: "loop_cap" });

  const things = await furnish(world, HIDDEN_CHANNEL, HIDDEN_WORD);
  await ivy.send(HIDDEN_CHANNEL, { text: `@ian-bot ${text}`, urgent: true });
  await ivy.retract((await ivy.send(HIDDEN_CHANNEL, { text: `${text} ${CREDENTIAL}` })).message.id);
  await ivy.setTopic(HIDDEN_CHANNEL, HIDDEN_TOPIC);
  await ivyBot.markRead(HIDDEN_CHANNEL);

  const direct = (await ivy.sendDirect(["ian", "ian-bot"], { text, awaitingReply: true })).message;
  const entries = (await ian.inbox({ channel: HIDDEN_CHANNEL })).items.map(({ id }) => id);
  await ian.ack(entries.slice(1));

  return {
    ...things,
    // The last is a slip of the finger, which would be answered with a suggestion.
    channel: [HIDDEN_CHANNEL, direct.channel, "mergers"],
    message: [...things.message, direct.id],
    entry: entries.slice(0, 1),
  };
}
