import { newId } from "../../domain/ids.js";
import { LIMITS } from "../../domain/limits.js";
import type { MorningDigest } from "../../domain/schemas/digest.js";
import { isPrivateTo, KEPT_DAYS, type Wanted, wantedCards } from "../../domain/slack/cards.js";
import type { Desk, Link, PostedCard, Subject } from "../../domain/slack/records.js";
import { type Drawing, draw, isDrawingOf, type Scene } from "./blocks.js";
import { CALL_LIMIT_MS } from "./clients.js";
import type { Parts } from "./host.js";
import { NotYet } from "./web.js";

/** It is renewed before each write, and outlasts one by far. */
export const LEASE_SECONDS = (4 * CALL_LIMIT_MS) / 1000;
/** How far our clock may be ahead of Slack's. */
const SKEW_SECONDS = 3600;

/** The time from which Slack's history is sure to hold a card. */
export function earliestTs({ ts, createdAt }: PostedCard): string {
  return ts ?? String(Math.floor(Date.parse(createdAt) / 1000) - SKEW_SECONDS);
}

/** Whether a card's matter is open now, which its buttons in Slack may not show yet. */
export async function stillWaits(parts: Parts, link: Link, posted: PostedCard): Promise<boolean> {
  if (posted.isSettled) return false;
  const { digest, wanted } = await look(parts, link);
  if (wanted.some(({ key }) => key === posted.key)) return true;
  const [subject] = await parts.ledger.subjects(link, [posted.card]);
  return waitsUnlisted(posted, subject, digest);
}

async function look(
  { ledger, digestOf }: Parts,
  link: Link,
): Promise<{ digest: MorningDigest; desk: Desk; wanted: Wanted[] }> {
  const digest = await digestOf(link);
  const desk = await ledger.desk(link, digest.unread?.flatMap(({ message }) => message?.id ?? []) ?? []);
  // A link that rests gets no card, and its open ones stay as they are, but for losing their text.
  const wanted = link.isSignedOut ? desk.posted.filter(({ isSettled }) => !isSettled) : wantedCards(digest, desk);
  return { digest, desk, wanted };
}

/** One look at what a link's cards should show, and the writes that follow from it. Expects the link's lease. */
export class Mirror {
  constructor(
    private readonly parts: Parts,
    private readonly link: Link,
  ) {}

  /** Posts at most one card, so that each is read just before it goes. True if it wrote, and should look again. */
  async sync(): Promise<boolean> {
    const { link } = this;
    const { ledger } = this.parts;
    const { digest, desk, wanted } = await look(this.parts, link);
    if (await this.findUnconfirmed(desk.posted)) return true;

    const fresh = wanted.find(({ key }) => !desk.posted.some((posted) => posted.key === key && !posted.isSettled));
    const current = desk.posted.map((posted) => ({
      posted,
      now: posted.isSettled ? undefined : wanted.find(({ key }) => key === posted.key),
    }));
    const cards = [...current.map(({ posted, now }) => (now ?? posted).card), ...(fresh ? [fresh.card] : [])];
    const subjects = await ledger.subjects(link, cards);
    const about = (
      { card, aside }: Pick<Wanted, "card" | "aside">,
      subject?: Subject,
    ): Omit<Scene, "id" | "isSettled"> => ({
      ...this.setting,
      card,
      aside,
      subject,
      isVeiled: !link.privateText && (isPrivateTo(desk, card.channel) || subject?.message?.private),
    });

    const posting =
      fresh && this.post(fresh.key, { ...about(fresh, subjects.at(-1)), isSettled: fresh.isFinal ?? false });
    // Trouble with a new card must not keep a retracted text in an old one, nor the other way round.
    await posting?.catch(() => {});
    let wrote = fresh !== undefined;
    for (const [index, { posted, now }] of current.entries()) {
      const subject = subjects[index];
      const isSettled = posted.isSettled || (!now && !waitsUnlisted(posted, subject, digest));
      const scene = { ...about(now ?? posted, subject), id: posted.id, isSettled };
      if (posted.isOld) await this.close(posted, `Settled more than ${KEPT_DAYS} days ago.`);
      else if (await this.update(posted, draw(scene))) wrote = true;
    }
    await posting;
    return wrote;
  }

  /** For a link that has ended: nothing could take a text back later, so all of it goes now. */
  async wipe(): Promise<void> {
    const { link } = this;
    const { ledger, web } = this.parts;
    await this.findUnconfirmed(await ledger.cards(link));
    for (const posted of (await ledger.cards(link)).toReversed())
      await this.close(posted, "This account is no longer linked.");
    const isReplaced = (await ledger.linksOf(link.slackUser)).some(
      ({ workspaceId }) => workspaceId === link.workspaceId,
    );
    await ledger.forgetLink(link);
    if (!isReplaced)
      await web.say(link.slackChannel, `This account is no longer linked to ${link.person} in ${link.workspace}.`);
  }

  private get setting(): Pick<Scene, "link" | "origin"> {
    return { link: this.link, origin: this.parts.publicUrl ?? this.link.origin };
  }

  private async post(key: string, scene: Omit<Scene, "id">): Promise<void> {
    const { link } = this;
    const { ledger, web } = this.parts;
    const waitMs = web.msUntilPost(link.slackChannel);
    if (waitMs > 0) throw new NotYet(waitMs);
    const id = newId();
    const drawing = draw({ ...scene, id });
    await this.renew();
    await ledger.add(link, id, key, drawing);
    const ts = await web.post(link.slackChannel, drawing.content).catch(async (error) => {
      // After any other failure, only Slack's history can say whether it arrived.
      if (error instanceof NotYet) await ledger.forget(link, id);
      throw error;
    });
    await ledger.confirm(link, id, ts);
  }

  /** Settles whether posts that got no answer arrived. One that did not is forgotten, and so posted anew. */
  private async findUnconfirmed(all: PostedCard[]): Promise<boolean> {
    const { link } = this;
    const { ledger, pace, web } = this.parts;
    const unconfirmed = all.filter(({ ts }) => ts === null);
    for (const posted of unconfirmed) {
      const history = await web.history(link.slackChannel, earliestTs(posted));
      const found = history.find((message) => isDrawingOf(posted.id, message));
      const onItsWayMs = Date.parse(posted.createdAt) + pace.inFlightMs - Date.now();
      if (!found && onItsWayMs > 0) throw new NotYet(onItsWayMs);
      await this.renew();
      await (found ? ledger.confirm(link, posted.id, found.ts) : ledger.forget(link, posted.id));
    }
    return unconfirmed.length > 0;
  }

  private async update(posted: PostedCard, drawing: Drawing): Promise<boolean> {
    const looksSame = drawing.fingerprint === posted.fingerprint;
    if (looksSame && !posted.isSettled) return false;
    await this.parts.ledger.change(
      this.link,
      posted.id,
      drawing,
      looksSame ? undefined : () => this.show(posted, drawing),
    );
    return !looksSame;
  }

  /** Leaves the heading and the link, and stops following the card. */
  private async close(posted: PostedCard, closing: string): Promise<void> {
    await this.show(posted, draw({ ...this.setting, ...posted, isSettled: true, closing }));
    await this.parts.ledger.forget(this.link, posted.id);
  }

  private async show({ ts }: PostedCard, { content }: Drawing): Promise<void> {
    await this.renew();
    if (ts) await this.parts.web.update(this.link.slackChannel, ts, content);
  }

  private async renew(): Promise<void> {
    this.parts.signal.throwIfAborted();
    if (!(await this.parts.ledger.hold(this.link, LEASE_SECONDS)))
      throw new Error("Another process has taken the link over");
  }
}

/** The digest lists only so many of a kind, so a card that is missing from a full list may still wait. */
function waitsUnlisted({ card }: PostedCard, subject: Subject | undefined, { needsYou }: MorningDigest): boolean {
  // The digest also leaves a mention out while another need shows its message.
  if (card.kind === "mention") return subject?.isPressing ?? false;
  if (needsYou.filter(({ kind }) => kind === card.kind).length < LIMITS.needsListed) return false;
  if (card.kind === "notice") return subject?.isPressing ?? false;
  if (card.kind.startsWith("task_"))
    return subject?.task?.state === (card.kind === "task_failed" ? "failed" : "blocked");
  return !subject?.answer && !subject?.message?.retractedAt;
}
