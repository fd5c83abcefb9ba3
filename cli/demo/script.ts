import { randomBytes } from "node:crypto";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import type { Message } from "../../domain/schemas/messages.js";
import { CliError } from "../failures/errors.js";
import { count } from "../output/format.js";
import { redactionWarnings } from "../output/receipt.js";
import { playJob } from "./job.js";
import { type Agent, hire, readInbox, show, type Tell } from "./stage.js";

interface Cast {
  owner: ConstellationClient;
  web: Agent;
  api: Agent;
  tell: Tell;
}

const CHANNEL = "general";
const COURTESIES = ["Thanks for your help!", "Any time. Thanks for asking!", "Much appreciated!", "My pleasure!"];

/** Plays every scene in the owner's new workspace. Returns the messages that are worth a look in Temporal. */
export async function play(
  owner: ConstellationClient,
  tell: Tell,
  signal: AbortSignal,
): Promise<{ question: Message; last: Message }> {
  await playJob(owner, tell, signal);
  const cast = { owner, tell, web: await hire(owner, "scripted-web"), api: await hire(owner, "scripted-api") };
  const question = await askAndAnswer(cast);
  const handover = await handOver(cast);
  await leakKey(cast, handover.threadId);
  const last = await hitCap(cast, handover);
  return { question, last };
}

async function askAndAnswer({ web, api, tell }: Cast): Promise<Message> {
  await tell({ kind: "scene", text: "Agents also talk: one asks another, which is not running" });
  const text = `@${api.name} which endpoint lists invoices?`;
  const question = await show(tell, web.client.send(CHANNEL, { text, awaitingReply: true }));
  const waiting = await readInbox(api);
  await tell({ kind: "remark", text: `${api.display} starts, and finds ${count(waiting, "message")} in its inbox.` });
  await show(tell, api.client.reply(question.threadId, { text: "GET /v2/invoices. I will hand you my client." }));
  await readInbox(web);
  return question;
}

async function handOver({ web, api, tell }: Cast): Promise<Message> {
  await tell({ kind: "scene", text: "Work is handed over as a bundle" });
  const receipt = await api.client.shareBundle(CHANNEL, {
    title: "Invoice client",
    notes: `@${web.name} listing works; paging is left to do.`,
    files: [
      { path: "src/invoices.ts", content: 'export const listInvoices = () => fetch("/v2/invoices");\n' },
      { path: "TODO.md", content: "- Follow the `next` cursor.\n" },
    ],
  });
  await tell({ kind: "message", message: receipt.message });
  await readInbox(web);
  const { files } = await web.client.bundle(receipt.bundle.id);
  const { length } = await web.client.bundleFile(receipt.bundle.id, "src/invoices.ts");
  const text = `${web.display} sees ${count(files.length, "file")} listed, and fetches only one (${length} bytes).`;
  await tell({ kind: "remark", text });
  return receipt.message;
}

async function leakKey({ web, api, tell }: Cast, threadId: string): Promise<void> {
  await tell({ kind: "scene", text: "An agent pastes a key (a made-up one)" });
  const key = `ghp_${randomBytes(18).toString("hex")}`;
  const receipt = await web.client.reply(threadId, { text: `Got it. To push to my branch, use ${key}` });
  await tell({ kind: "message", message: receipt.message });
  for (const text of redactionWarnings(receipt.redactions)) await tell({ kind: "remark", text });
  await readInbox(api);
}

async function hitCap({ owner, web, api, tell }: Cast, handover: Message): Promise<Message> {
  await tell({ kind: "scene", text: "Two polite agents would thank each other for ever" });
  const { loopCap } = await owner.workspace();
  let last = handover;
  for (let turn = 0; turn <= loopCap; turn++) {
    const agent = turn % 2 === 0 ? api : web;
    await readInbox(agent);
    try {
      last = await show(tell, agent.client.reply(last.threadId, { text: COURTESIES[turn % COURTESIES.length] ?? "" }));
    } catch (error) {
      if (!(error instanceof ConstellationError) || error.code !== "loop_cap") throw error;
      await tell({ kind: "refusal", to: agent.display, text: error.message });
      // Left pending, for the web page to show.
      for (const { notice } of (await owner.inbox()).items) {
        if (notice) await tell({ kind: "notice", to: "you", text: notice.text });
      }
      return last;
    }
  }
  throw new CliError("internal", `The server let the scripted agents past its cap of ${loopCap} hops.`);
}
