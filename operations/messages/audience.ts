import { ConstellationError } from "../../domain/errors.js";
import type { Mention } from "../../domain/mentions.js";
import { channelLabel, EVERYONE, nearMatches } from "../../domain/names.js";
import type { Receipt } from "../../domain/schemas/messages.js";
import type { ChannelRow } from "../../store/channels/channels.js";
import type { Statement } from "../../store/database/queries.js";
import { listKnown } from "../../store/members/participants.js";
import { type Addressee, findAddressees } from "../../store/messages/mentions.js";
import type { Scope } from "../operation.js";

/** Whom a message is for: those in its text, and any that its kind calls on, such as a task's assignee. */
export interface Callees {
  mentions: Mention[];
  ids: string[];
}

/** Whom a message mentions. The sender's mention of itself counts for nothing. */
export interface Audience extends Pick<Receipt, "notReached"> {
  ids: string[];
  people: number;
  agents: number;
  /** Those of them whose inbox it goes to. */
  reached: Addressee[];
  mentionsSender: boolean;
}

const UNKNOWN_NAMES_LISTED = 20;

const isEveryone = ({ name, owner }: Mention): boolean => name === EVERYONE && owner === undefined;

/** Nothing to look up for a message that calls on nobody. */
export function lookUp(
  { tx, actor }: Scope,
  channel: ChannelRow,
  { mentions, ids }: Callees,
): Statement<Addressee[]> | undefined {
  const wanted = {
    names: mentions.map(({ name }) => name),
    ids: [...ids, ...(channel.directIds ?? [])],
    everyMember: mentions.some(isEveryone),
  };
  return wanted.names.length + wanted.ids.length > 0 ? findAddressees(tx, actor, channel.id, wanted) : undefined;
}

/** A direct message that mentions none of its participants mentions them all. */
export async function audienceOf(
  scope: Scope,
  channel: ChannelRow,
  callees: Callees,
  found: Addressee[] = [],
): Promise<Audience> {
  const byName = new Map(found.map((addressee) => [addressee.name, addressee]));
  const unknown: Mention[] = [];
  const named = new Set<Addressee>();
  for (const mention of callees.mentions) {
    const addressee = byName.get(mention.name);
    if (isEveryone(mention)) for (const member of found.filter(({ joined }) => joined)) named.add(member);
    else if (addressee && (mention.owner === undefined || mention.owner === addressee.owner)) named.add(addressee);
    else unknown.push(mention);
  }
  const others = (list: Addressee[]): Addressee[] => list.filter(({ id }) => id !== scope.actor.id);
  const implied = others([...named]).some(({ joined }) => joined)
    ? callees.ids
    : [...callees.ids, ...(channel.directIds ?? [])];
  const all = others([...new Set([...named, ...found.filter(({ id }) => implied.includes(id))])]);

  const agents = all.filter(({ kind }) => kind === "agent").length;
  const missed = all.filter(({ joined, outsider }) => !joined && !outsider);
  return {
    ids: all.map(({ id }) => id),
    people: all.length - agents,
    agents,
    reached: all.filter(({ joined, outsider }) => joined || outsider),
    mentionsSender: [...named].some(({ id }) => id === scope.actor.id),
    notReached: [
      ...missed.map(({ name }) => ({ name, reason: "not_joined" as const, suggestions: [] })),
      ...(await describeUnknown(scope, unknown.slice(0, UNKNOWN_NAMES_LISTED))),
    ],
  };
}

/** `@scope/package` looks like `@owner/name`, so that counts only with a person's handle, or when near an agent's name. */
async function describeUnknown({ tx, actor }: Scope, mentions: Mention[]): Promise<Receipt["notReached"]> {
  if (mentions.length === 0) return [];
  const known = actor.postOnlyIds ? [] : await listKnown(tx, actor);
  const names = known.map(({ name }) => name);
  return mentions.flatMap(({ name, owner }) => {
    const near = nearMatches(name, names);
    if (owner === undefined) return { name, reason: "unknown", suggestions: near };
    const meant = known.filter(
      (one) => one.owner && near.includes(one.name) && nearMatches(owner, [one.owner]).length > 0,
    );
    const isHandle = known.some((one) => one.name === owner && !one.owner);
    const namesakes = known.filter((one) => one.owner && one.name === name);
    if (meant.length === 0 && !isHandle) return [];
    const suggestions = [...new Set([...meant, ...namesakes])].map((one) => `${one.owner}/${one.name}`);
    return { name: `${owner}/${name}`, reason: "unknown", suggestions };
  });
}

/** A question put only to names that it cannot reach would wait for ever, as would an approval that reaches no person. */
export function requireReachable(audience: Audience, channel: ChannelRow, isApproval: boolean): void {
  const { reached, notReached, mentionsSender } = audience;
  const isPut = isApproval
    ? reached.some(({ kind }) => kind === "person")
    : reached.length > 0 || (notReached.length === 0 && !mentionsSender);
  if (isPut) return;
  const suggestions = [...new Set(notReached.flatMap((missed) => missed.suggestions ?? []))];
  const causes = notReached.map(({ name, reason }) =>
    reason === "unknown" ? `nobody is called @${name}` : `@${name} has not joined ${channelLabel(channel.name)}`,
  );
  if (causes.length === 0) causes.push(isApproval ? "it mentions no other person" : "it mentions only yourself");
  const advice =
    suggestions.length > 0
      ? `Did you mean @${suggestions.join(" or @")}?`
      : isApproval
        ? "Mention the people who may give the verdict."
        : "Mention a member of the channel, or nobody to ask them all. Put an @word that is no name in backticks.";
  const what = isApproval ? "approval" : "question";
  throw new ConstellationError("unknown_recipient", `The ${what} was not sent: ${causes.join("; ")}. ${advice}`, {
    suggestions,
  });
}
