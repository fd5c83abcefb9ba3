import type { Calls } from "../../client/calls.js";
import type { MorningDigest } from "../../domain/schemas/digest.js";
import type { Card } from "../../domain/slack/cards.js";
import type { CardState, Desk, Link, LinkRef, PostedCard, SlackAccount, Subject } from "../../domain/slack/records.js";
import type { Pace } from "./settings.js";
import type { SlackWeb } from "./web.js";

/** What the bridge keeps, which every API process shares. */
export interface Ledger {
  /** In every workspace, with those that have ended and are not forgotten yet. */
  links(): Promise<LinkRef[]>;
  /** The live ones of a Slack account: at most one in each workspace. */
  linksOf(slackUser: string): Promise<Link[]>;
  link(ref: LinkRef): Promise<Link | undefined>;
  /** "repeat" if this account has used the code already. */
  useCode(code: string, account: SlackAccount): Promise<Link | "repeat" | undefined>;
  /** Takes or renews the right to write the link's cards. False while another process has it. */
  hold(link: LinkRef, seconds: number): Promise<boolean>;
  forgetLink(link: LinkRef): Promise<unknown>;

  desk(link: Link, unreadIds: string[]): Promise<Desk>;
  /** One for each card, in their order. */
  subjects(link: Link, cards: Card[]): Promise<Subject[]>;
  cards(link: Link): Promise<PostedCard[]>;
  /** By our id or by Slack's, and only among this link's. */
  card(link: Link, id: string): Promise<PostedCard | undefined>;
  /** Before the post, so that no message can be in Slack without a record. */
  add(link: Link, id: string, key: string, state: CardState): Promise<unknown>;
  confirm(link: Link, id: string, ts: string): Promise<unknown>;
  /** If `inSlack` fails, the record allows for its having taken effect. */
  change(link: Link, id: string, state: CardState, inSlack?: () => Promise<unknown>): Promise<void>;
  forget(link: Link, id: string): Promise<unknown>;
  /** True for the first process that says so of a reply. */
  markHeard(link: Link, id: string, ts: string): Promise<boolean>;
  unmarkHeard(link: Link, id: string, ts: string): Promise<unknown>;
}

export interface Watch {
  /** Resolves when something may have changed since the watch was made, when the time is up, or when it ends. */
  next(timeoutMs: number): Promise<unknown>;
  end(): void;
}

/** What the server gives the bridge. */
export interface Host {
  ledger: Ledger;
  /** The API as the linked person. What it writes is marked as coming from Slack. */
  callsAs(link: Link): Calls;
  /** What is in their Needs me. */
  digestOf(link: Link): Promise<MorningDigest>;
  watch(link: Link): Promise<Watch>;
  log: Record<"info" | "warn", (facts: object, message: string) => void>;
  publicUrl?: string;
}

/** What the bridge's parts work with. */
export interface Parts extends Host {
  web: SlackWeb;
  pace: Pace;
  signal: AbortSignal;
}
