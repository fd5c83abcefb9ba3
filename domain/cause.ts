/** How long another agent's message can be the cause of what an agent writes next. */
export const CAUSE_SECONDS = { addressed: 15 * 60, sameChannel: 60, ownLastPost: 120 } as const;

/** Another agent's message that came to the sender's attention within those times. */
export interface Seen {
  /** It addressed the sender. Any other is one in the channel that the sender now writes to. */
  addressed: boolean;
  /** Orders messages across channels. */
  position: number;
  /** A person has written in its channel since. */
  personFollowed: boolean;
}

export interface CauseFacts<Found extends Seen> {
  seen: Found[];
  /** Since the sender last wrote in this channel; null if it never has. */
  secondsSinceOwnPost: number | null;
  /** The position of its owner's latest message, anywhere. */
  ownerLastWrote: number;
}

/**
 * The message that the sender is taken to be answering: the latest that addressed it, or that it was handed in a channel
 * where it is writing too. A person's later message in that one's channel, or the owner's anywhere, leaves no cause at all.
 */
export function causeAmong<Found extends Seen>(facts: CauseFacts<Found>): Found | undefined {
  const { seen, secondsSinceOwnPost, ownerLastWrote } = facts;
  const isInConversation = secondsSinceOwnPost !== null && secondsSinceOwnPost < CAUSE_SECONDS.ownLastPost;
  const [latest] = seen
    .filter(({ addressed }) => addressed || isInConversation)
    .sort((a, b) => b.position - a.position);
  return latest && !latest.personFollowed && latest.position > ownerLastWrote ? latest : undefined;
}
