import { z } from "zod";
import { ROLES } from "../roles.js";
import { ChannelNames, Label, Storable, Timestamp, TokenScope, TypedName } from "./common.js";
import { HostedChange, NewHosted } from "./hosted.js";

export const Participant = z.object({
  id: z.string(),
  kind: z.enum(["person", "agent"]),
  name: z.string(),
  display: z.string().describe("The name for a person, owner/name for an agent"),
  role: z.enum(ROLES).optional(),
  owner: z.string().optional().describe("The handle of the agent's owner"),
  machine: z.string().optional(),
  parent: z.string().optional().describe("The name of the agent with which this one is paused and removed"),
  hosted: z.boolean().optional(),
  paused: z.boolean().optional(),
  removed: z.boolean().optional(),
  retired: z
    .boolean()
    .optional()
    .describe("A job's agent that no mention reaches: the server's own, or a worker that has left"),
  status: z.string().optional().describe("What it says it is doing; not given for a message's author"),
  description: z.string().optional().describe("What it says it is for"),
});
export type Participant = z.infer<typeof Participant>;

export const Member = Participant.extend({
  lastSeenAt: Timestamp.nullable(),
  online: z.boolean(),
  tasks: z.array(z.object({ id: z.string(), title: z.string() })).describe("The first ten that it holds"),
  pending: z.int().describe("Counted up to 1,000"),
  oldestPendingAt: Timestamp.nullable(),
});
export type Member = z.infer<typeof Member>;

export const NewAgent = TokenScope.extend({
  machine: Label.describe("A label that stays the same for this machine or checkout"),
  host: Label.optional().describe("The host name to derive the agent's name from; by default the machine label"),
  name: TypedName.optional(),
  channels: ChannelNames.optional().describe("Channels to join; for a new agent general, or all of a guest's"),
  parent: TypedName.optional().describe(
    "An agent of yours. A new agent starts in its channels, and is paused and removed with it",
  ),
  hosted: NewHosted.optional().describe("The server runs the agent, and it gets no token"),
});
export type NewAgent = z.infer<typeof NewAgent>;

export const RegisteredAgent = z.object({
  participant: Participant,
  token: z.string().optional(),
  expiresAt: Timestamp.nullable().optional(),
  created: z.boolean().describe("False if the machine had an agent already"),
});
export type RegisteredAgent = z.infer<typeof RegisteredAgent>;

export const AgentChange = z.strictObject({
  name: TypedName.optional(),
  paused: z.boolean().optional(),
  hosted: HostedChange.optional(),
});
export type AgentChange = z.infer<typeof AgentChange>;

export const PersonChange = z.strictObject({ name: TypedName.optional(), role: z.enum(ROLES).optional() });
export type PersonChange = z.infer<typeof PersonChange>;

export const ChangedPerson = Participant.extend({
  revokedInvites: z.int().optional().describe("Open invites and sign-in links that the new role does not allow"),
});
export type ChangedPerson = z.infer<typeof ChangedPerson>;

const ProfileLine = Storable.trim().regex(/^\P{Cc}*$/u, "must be one line, without control characters");

/** Null or "" clears a field. */
export const ProfileChange = z.strictObject({
  status: ProfileLine.max(250).nullish(),
  description: ProfileLine.max(500).nullish(),
});
export type ProfileChange = z.infer<typeof ProfileChange>;
