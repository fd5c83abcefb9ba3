import { ConstellationError } from "../../domain/errors.js";
import { findSlackCode } from "../../domain/ids.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import { withoutName } from "../../domain/slack/cards.js";
import { typedInSlack } from "../../domain/slack/markup.js";
import type { Link, PostedCard, SlackAccount } from "../../domain/slack/records.js";
import { count } from "../../domain/wording.js";
import { press, reply } from "./decisions.js";
import type { Parts } from "./host.js";
import { stillWaits } from "./mirror.js";
import { type Press, type SlackMessage, typistOf } from "./payloads.js";

const HOW_TO_LINK = 'Get a code with "constellation slack link", or under your name on the web page, and send it here.';

/** A direct message to the app. Returns the link if it made one. */
export async function hearMessage(
  parts: Parts,
  account: SlackAccount,
  message: SlackMessage,
  isRetry: boolean,
): Promise<Link | undefined> {
  const { ledger, web } = parts;
  const threadTs = message.thread_ts === message.ts ? undefined : message.thread_ts;
  // Another process may have said it already, and nothing here records that.
  const hint = async (words: string): Promise<undefined> =>
    void (isRetry || (await web.say(account.channel, words, threadTs)));
  const links = await ledger.linksOf(account.user);
  const found = threadTs && (await findCard(parts, links, account, threadTs));
  if (found) {
    await hearThread(parts, found.link, found.posted, threadTs, message.ts);
    return void (await hearReply(parts, found.link, found.posted, message));
  }

  const code = findSlackCode(message.text);
  if (code) {
    const link = await ledger.useCode(code, account);
    if (link === "repeat") return undefined;
    return link ?? hint(`This code is not known, has expired or was used. ${HOW_TO_LINK}`);
  }
  if (links.length === 0) return hint(`This Slack account is not linked, so that went nowhere. ${HOW_TO_LINK}`);
  if (!threadTs) return hint("That went nowhere. To answer a message, reply in its thread.");
  const cards = (await Promise.all(links.map((link) => ledger.cards(link)))).flat();
  // It is then read from the thread.
  if (cards.some(({ ts }) => ts === null || ts === threadTs))
    throw new Error("A reply came before its card was confirmed");
  return hint("That went nowhere: this thread takes no replies. Write in Constellation.");
}

export function welcome({ web }: Parts, { slackChannel, person, workspace, privateText }: Link): Promise<unknown> {
  const privacy = privateText ? "with the text of private channels" : "without the text of private channels";
  return web.say(
    slackChannel,
    `You are linked as ${person} in ${workspace}. What needs you there comes here, ${privacy}.`,
  );
}

/** Writes the replies in a card's thread that no event has brought. A live reply or press waits for those `before` it. */
export async function hearThread(
  parts: Parts,
  link: Link,
  posted: PostedCard,
  threadTs: string,
  before?: string,
): Promise<void> {
  for (const message of await parts.web.replies(link.slackChannel, threadTs)) {
    if (before && Number(message.ts) >= Number(before)) return;
    if (typistOf(message) === link.slackUser) await hearReply(parts, link, posted, message);
  }
}

/** Writes a reply in a card's thread here, once however often it is heard. What may pass is thrown, to be tried again. */
async function hearReply(parts: Parts, link: Link, posted: PostedCard, message: SlackMessage): Promise<void> {
  const { ledger, web } = parts;
  if (posted.heard.includes(message.ts)) return;
  const text = typedInSlack(message.text);
  const words = text.trim()
    ? await reply(parts.callsAs(link), posted, message.ts, text).then(
        (receipt) => remarksOn(receipt, posted),
        (error) => (isRepeat(error) ? [] : [`Your reply was not sent. ${explain(error, link, posted)}`]),
      )
    : [];
  if (message.subtype === "file_share") words.push("Files stay in Slack.");
  if (!(await ledger.markHeard(link, posted.id, message.ts)) || words.length === 0) return;
  await web.say(link.slackChannel, words.join(" "), message.thread_ts).catch(async (error) => {
    await ledger.unmarkHeard(link, posted.id, message.ts);
    throw error;
  });
}

export async function hearPress(parts: Parts, { user, channel, container, actions: [button] }: Press): Promise<void> {
  const account = { user: user.id, channel: channel.id };
  const tell = async (words: string): Promise<void> =>
    void (await parts.web.whisper(account.channel, account.user, words));
  try {
    const found = await findCard(parts, await parts.ledger.linksOf(account.user), account, button.value);
    if (!found) return await tell("Nothing was changed: this message is not for an account that you have linked.");
    const { link, posted } = found;
    if (!posted.card.actions.includes(button.action_id)) return;
    await hearThread(parts, link, posted, container.message_ts, button.action_ts);
    if (!(await stillWaits(parts, link, posted))) return await tell("This was settled before that press.");
    await press(parts.callsAs(link), posted, button.action_id).catch(async (error) => {
      await tell(
        isRepeat(error) ? "Your earlier press counts." : `Nothing was changed. ${explain(error, link, posted)}`,
      );
    });
  } catch (error) {
    // Slack does not send a press again.
    await tell("That may not have gone through. If the buttons stay, press again in a minute.");
    throw error;
  }
}

async function findCard(
  { ledger }: Parts,
  links: Link[],
  { channel }: SlackAccount,
  id: string,
): Promise<{ link: Link; posted: PostedCard } | undefined> {
  for (const link of links.filter(({ slackChannel }) => slackChannel === channel)) {
    const posted = await ledger.card(link, id);
    if (posted) return { link, posted };
  }
  return undefined;
}

/** What the writer would not guess. */
function remarksOn({ redactions, notReached }: Receipt, { card, isSettled }: PostedCard): string[] {
  const secrets = redactions.reduce((total, found) => total + found.count, 0);
  const kinds = [...new Set(redactions.map(({ kind }) => kind))].join(", ");
  const needsPress = !isSettled && (card.kind === "approval" || card.kind === "task_failed");
  return [
    secrets > 0 &&
      `Sent with ${count(secrets, "secret")} redacted (${kinds}). Slack still has your reply as you wrote it: delete it.`,
    ...notReached.map(({ name }) => `It did not reach @${name}.`),
    needsPress && "Your reply is in the thread, but decides nothing. For that, press a button.",
  ].filter((remark) => remark !== false);
}

function isRepeat(error: unknown): boolean {
  return error instanceof ConstellationError && error.code === "idempotency_mismatch";
}

/** Throws what is no refusal, or one that passes. */
function explain(error: unknown, { privateText }: Link, { card }: PostedCard): string {
  if (!(error instanceof ConstellationError) || error.status >= 429) throw error;
  const fault = error.facts.fault ?? error.message;
  return privateText ? fault : withoutName(fault, card.channel, "its channel");
}
