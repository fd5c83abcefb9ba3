/** Times are ticks of one counter in the test's process, so "before" is exact. */
export interface History {
  accepted: Accepted[];
  recipients: Recipient[];
}

/** A send that got a 201. Its text is unique, and stays the same when it is retried. */
export interface Accepted {
  text: string;
  messageId: string;
  sender: string;
  channel: string;
  seq: number;
  at: number;
}

export interface SeenEntry {
  entryId: string;
  messageId: string;
  text: string;
}

/** One page of a listing or long-poll, or all that one stream connection carried. */
export interface Read {
  beganAt: number;
  entries: SeenEntry[];
  /** The server said that nothing more was pending. */
  complete: boolean;
}

export interface Recipient {
  name: string;
  channels: string[];
  /** One after another, never overlapping. */
  reads: Read[];
  /** When each entry's acknowledgement was first answered. */
  ackedAt: Map<string, number>;
  /** The messages whose webhook was answered 2xx. Only for a recipient whom nothing but its webhook could reach. */
  webhooks?: Set<string>;
}

export interface Violation {
  kind: "lost" | "late" | "duplicate" | "stray" | "reordered" | "came_back" | "webhook_missing";
  recipient: string;
  text: string;
}

/** Everything in a finished run that breaks a promise of delivery. */
export function check({ accepted, recipients }: History): Violation[] {
  return recipients.flatMap((recipient) => {
    const owed = accepted
      .filter(({ sender, channel }) => sender !== recipient.name && recipient.channels.includes(channel))
      .sort((a, b) => a.at - b.at);
    return [checkArrival, checkOnce, checkOrder, checkAcks, checkWebhooks].flatMap((rule) =>
      [...rule(recipient, owed)].map(([kind, text]) => ({ kind, recipient: recipient.name, text })),
    );
  });
}

type Findings = Generator<[Violation["kind"], string]>;

/** A 201 means delivered, so a complete read that began after it cannot be without the message. */
function* checkArrival({ reads }: Recipient, owed: Accepted[]): Findings {
  const seen = new Set<string>();
  const missed = new Set<string>();
  let checked = 0;
  for (const { beganAt, entries, complete } of reads) {
    for (const { messageId } of entries) seen.add(messageId);
    for (; complete && checked < owed.length && owed[checked].at < beganAt; checked++) {
      if (!seen.has(owed[checked].messageId)) missed.add(owed[checked].messageId);
    }
  }
  for (const { messageId, text } of owed) {
    if (!seen.has(messageId)) yield ["lost", text];
    else if (missed.has(messageId)) yield ["late", text];
  }
}

/** An unacknowledged entry may be read again, but not twice in one read, and no text may have a second entry. */
function* checkOnce(recipient: Recipient, owed: Accepted[]): Findings {
  const owedTexts = new Set(owed.map(({ text }) => text));
  const texts = new Set<string>();
  for (const { text } of firstSightings(recipient)) {
    if (texts.has(text)) yield ["duplicate", text];
    else if (!owedTexts.has(text)) yield ["stray", text];
    texts.add(text);
  }
  for (const { entries } of recipient.reads) {
    const ids = new Set<string>();
    for (const { entryId, text } of entries) {
      if (ids.has(entryId)) yield ["duplicate", text];
      ids.add(entryId);
    }
  }
}

/** Within a channel, entries come in the order of the receipts' `seq`. */
function* checkOrder(recipient: Recipient, owed: Accepted[]): Findings {
  const unseen = new Map(owed.map((message) => [message.messageId, message]));
  const latest = new Map<string, number>();
  for (const { messageId } of firstSightings(recipient)) {
    const message = unseen.get(messageId);
    if (!message) continue;
    unseen.delete(messageId);
    if (message.seq <= (latest.get(message.channel) ?? 0)) yield ["reordered", message.text];
    else latest.set(message.channel, message.seq);
  }
}

function* checkAcks({ reads, ackedAt }: Recipient): Findings {
  for (const { beganAt, entries } of reads) {
    for (const { entryId, text } of entries) {
      if ((ackedAt.get(entryId) ?? Number.POSITIVE_INFINITY) < beganAt) yield ["came_back", text];
    }
  }
}

function* checkWebhooks({ webhooks }: Recipient, owed: Accepted[]): Findings {
  for (const { messageId, text } of owed) if (webhooks && !webhooks.has(messageId)) yield ["webhook_missing", text];
}

function firstSightings({ reads }: Recipient): SeenEntry[] {
  const sightings = reads.flatMap(({ entries }) => entries);
  return [...new Map(sightings.map((entry) => [`${entry.entryId} ${entry.messageId}`, entry])).values()];
}
