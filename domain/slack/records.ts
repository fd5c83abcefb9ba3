import { z } from "zod";
import type { Message } from "../schemas/messages.js";
import type { TaskState } from "../tasks/states.js";
import { Card, type Reader } from "./cards.js";

// What the server keeps for the Slack bridge, and hands it.

export interface LinkRef {
  workspaceId: string;
  id: string;
}

export const Link = z.object({
  workspaceId: z.string(),
  id: z.string(),
  workspace: z.string(),
  personId: z.string(),
  person: z.string(),
  tokenId: z.string(),
  slackUser: z.string(),
  slackChannel: z.string(),
  origin: z.string(),
  privateText: z.boolean(),
  linkedAt: z.string(),
  expiresAt: z.string().nullable(),
  /** False once its token has ended. It stays until its cards have lost their text. */
  isLive: z.boolean(),
  /** The person's company sign-in has run out. Until they sign in again, it takes no decision and is told nothing new. */
  isSignedOut: z.boolean(),
});
export type Link = z.infer<typeof Link>;

export const PostedCard = z.object({
  id: z.string(),
  key: z.string(),
  card: Card,
  ts: z.string().nullable(),
  fingerprint: z.string(),
  /** The `ts` of each reply that was dealt with, and marks of how far the whole thread was read. */
  heard: z.array(z.string()),
  createdAt: z.string(),
  isSettled: z.boolean(),
  /** It was settled longer ago than cards are kept. */
  isOld: z.boolean(),
});
export type PostedCard = z.infer<typeof PostedCard>;

export interface CardState extends Pick<PostedCard, "card" | "fingerprint" | "isSettled"> {
  quotedIds: string[];
}

export interface Desk extends Reader {
  /** The cards that may have to change: open, unconfirmed or old ones, and those that quote what they no longer may. */
  posted: PostedCard[];
}

/** What a card is about, as the person may read it now. */
export interface Subject {
  message?: Message;
  /** The other messages that its text repeats. Null if one of those has been retracted since. */
  repeatedIds: string[] | null;
  task?: { id: string; textId: string; title: string; isRetracted: boolean; state: TaskState; jobId: string | null };
  answer?: Message;
  /** It has an inbox entry that is not dismissed, and whose cause still stands. */
  isPressing: boolean;
}

export interface SlackAccount {
  user: string;
  channel: string;
}
