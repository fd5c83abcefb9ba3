import { z } from "zod";
import { Redaction, Storable, Timestamp, TypedName } from "./common.js";

export const Receive = z.enum(["all", "mentions"]);
export type Receive = z.infer<typeof Receive>;

export const Channel = z.object({
  id: z.string(),
  name: z.string(),
  topic: z.string().nullable(),
  private: z.boolean(),
  direct: z.array(z.string()).optional().describe("The participants, if it is a direct conversation"),
  removed: z.array(z.string()).optional().describe("Those of `direct` who were removed from the workspace"),
  archived: z.boolean(),
  members: z.int(),
  joined: z.boolean(),
  receive: Receive.nullable(),
  pending: z.int().describe("Unacknowledged entries from this channel, counted up to 1,000"),
  createdAt: Timestamp,
  redactions: z.array(Redaction).optional().describe("What was taken out of a topic just set"),
});
export type Channel = z.infer<typeof Channel>;

const Topic = Storable.trim().max(1000);

export const NewChannel = z.strictObject({ name: TypedName, topic: Topic.optional(), private: z.boolean().optional() });
export type NewChannel = z.infer<typeof NewChannel>;

export const ChannelChange = z.strictObject({ topic: Topic.optional(), archived: z.boolean().optional() });
export type ChannelChange = z.infer<typeof ChannelChange>;

export const MembershipChange = z.strictObject({
  receive: Receive.optional(),
  agent: TypedName.optional().describe("The name or id of one of the caller's agents, to act for it"),
});
export type MembershipChange = z.infer<typeof MembershipChange>;
