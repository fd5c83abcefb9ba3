import type { Actor, Caller } from "../../domain/actor.js";
import { newId } from "../../domain/ids.js";
import type { Card, Report } from "../../domain/slack/cards.js";
import type { CardState, Desk, Link, LinkRef, PostedCard, SlackAccount, Subject } from "../../domain/slack/records.js";
import type { Database } from "../../store/database/database.js";
import { inOrder, type Tx } from "../../store/database/queries.js";
import { listStillPressing } from "../../store/inbox/pressing.js";
import { findAnswer } from "../../store/messages/questions.js";
import { readMessages } from "../../store/messages/read.js";
import * as cards from "../../store/slack/cards.js";
import * as links from "../../store/slack/links.js";
import * as subjects from "../../store/slack/subjects.js";
import { readActor } from "../access/actor.js";
import { accessJob, viewJob } from "../jobs/lookup.js";
import { isAsReported } from "../jobs/settle.js";
import type { Topic } from "../operation.js";
import { useSlackCode } from "./codes.js";

export function callerOf({ workspaceId, personId, tokenId }: Link): Caller {
  return { workspaceId, id: personId, tokenId, via: "slack" };
}

/** Cards are still read while the person is signed out, since a retraction must still reach them. */
export function readerOf(link: Link): Caller {
  return { ...callerOf(link), ...(link.isSignedOut && { tokenId: undefined }) };
}

/** The Slack bridge's records, for one process. `bridges/slack/host.ts` says what each method promises. */
export class SlackLedger {
  private readonly holder = newId();

  constructor(private readonly db: Database) {}

  async links(): Promise<LinkRef[]> {
    return links.listLinksInUse(this.db);
  }

  async linksOf(slackUser: string): Promise<Link[]> {
    const found = await Promise.all((await links.listLinksInUse(this.db, slackUser)).map((ref) => this.link(ref)));
    return found.flatMap((link) => (link?.isLive ? link : []));
  }

  link(ref: LinkRef): Promise<Link | undefined> {
    return this.within(ref, (tx) => links.findLink(tx, ref.id));
  }

  useCode(code: string, account: SlackAccount): Promise<Link | "repeat" | undefined> {
    return useSlackCode(this.db, code, account);
  }

  hold(link: LinkRef, seconds: number): Promise<boolean> {
    return this.within(link, (tx) => links.putLease(tx, link.id, this.holder, seconds));
  }

  forgetLink(link: LinkRef): Promise<unknown> {
    return this.within(link, (tx) => links.deleteLink(tx, link.id));
  }

  /** Whatever newly needs a person comes to their inbox. A retraction is a change in the workspace. */
  async topics(link: Link): Promise<Topic[]> {
    const channelIds = await this.within(link, (tx) => cards.listWatchedChannelIds(tx, link.id));
    return [
      `inbox ${link.personId}`,
      `workspace ${link.workspaceId}`,
      ...channelIds.map((id) => `channel ${id}` as const),
    ];
  }

  desk(link: Link, unreadIds: string[]): Promise<Desk> {
    return this.asPerson(link, async (tx, actor) => {
      const [posted, publicChannels, reportIds, latest] = await inOrder(
        cards.listUnfinished(tx, actor, link),
        subjects.listPublicChannelNames(tx, actor),
        subjects.listReportsAmong(tx, unreadIds),
        subjects.listLatestReports(tx, actor, link),
      );
      const reports: Report[] = [];
      for (const { jobId, messageId } of latest) {
        const job = await accessJob({ tx, actor }, jobId);
        if (isAsReported(job)) reports.push({ job: viewJob(job), messageId });
      }
      return { linkedAt: link.linkedAt, privateText: link.privateText, posted, publicChannels, reportIds, reports };
    });
  }

  subjects(link: Link, about: Card[]): Promise<Subject[]> {
    const messageIds = about.flatMap(({ messageId }) => messageId ?? []);
    const threadIds = about.flatMap(({ threadId }) => threadId ?? []);
    const entryIds = about.flatMap(({ entryId }) => entryId ?? []);
    return this.asPerson(link, async (tx, actor) => {
      const [messages, tasks, repeats, pressingIds] = await inOrder(
        readMessages(tx, actor, messageIds),
        subjects.listTitles(tx, actor, threadIds),
        subjects.listRepeated(tx, messageIds),
        listStillPressing(tx, actor.id, entryIds),
      );
      const questions = messages.filter(({ awaitingReply }) => awaitingReply);
      const answers = await inOrder(...questions.map(({ id }) => findAnswer(tx, id)));
      return about.map(({ messageId, threadId, entryId }) => {
        const repeated = repeats.find(({ id }) => id === messageId);
        return {
          message: messages.find(({ id }) => id === messageId),
          repeatedIds: repeated?.anyRetracted ? null : (repeated?.repeatedIds ?? []),
          task: tasks.find(({ id }) => id === threadId),
          answer: answers[questions.findIndex(({ id }) => id === messageId)],
          isPressing: pressingIds.some((id) => id === entryId),
        };
      });
    });
  }

  cards(link: Link): Promise<PostedCard[]> {
    return this.within(link, (tx) => cards.listCards(tx, link.id));
  }

  card(link: Link, id: string): Promise<PostedCard | undefined> {
    return this.within(link, (tx) => cards.findCard(tx, link.id, id));
  }

  add(link: Link, id: string, key: string, state: CardState): Promise<unknown> {
    return this.within(link, (tx) => cards.insertCard(tx, link.id, id, key, state));
  }

  confirm(link: Link, id: string, ts: string): Promise<unknown> {
    return this.within(link, (tx) => cards.confirmCard(tx, id, ts));
  }

  async change(link: Link, id: string, state: CardState, inSlack?: () => Promise<unknown>): Promise<void> {
    if (inSlack) await this.within(link, (tx) => cards.markChanging(tx, id, state.quotedIds)).then(inSlack);
    await this.within(link, (tx) => cards.changeCard(tx, id, state));
  }

  forget(link: Link, id: string): Promise<unknown> {
    return this.within(link, (tx) => cards.deleteCard(tx, id));
  }

  markHeard(link: Link, id: string, ts: string): Promise<boolean> {
    return this.within(link, (tx) => cards.markHeard(tx, id, ts));
  }

  unmarkHeard(link: Link, id: string, ts: string): Promise<unknown> {
    return this.within(link, (tx) => cards.unmarkHeard(tx, id, ts));
  }

  private within<Result>({ workspaceId }: LinkRef, work: (tx: Tx) => PromiseLike<Result>): Promise<Result> {
    return this.db.transaction(workspaceId, work);
  }

  private asPerson<Result>(link: Link, work: (tx: Tx, actor: Actor) => Promise<Result>): Promise<Result> {
    return this.within(link, async (tx) => work(tx, await readActor(tx, readerOf(link))));
  }
}
