import { z } from "zod";
import { Message } from "./messages.js";
import { Task } from "./tasks.js";
import { SignIn } from "./workspaces.js";

/** A browser's sign-in to one workspace. Its token stays in a cookie. */
export const Session = SignIn.omit({ token: true });
export type Session = z.infer<typeof Session>;

export const Unread = z.object({
  items: z.array(z.object({ entryId: z.string(), messageId: z.string() })),
  through: z.int().describe("The `seq` of the newest message that is in the inboxes"),
  oldest: z.int().nullable().describe("The `seq` of the channel's oldest unacknowledged message"),
});
export type Unread = z.infer<typeof Unread>;

const Mark = z.coerce.number().int().min(0);

/** Where things stand for one reader. Each number changes when what it names does. */
export const Marks = z.object({
  entry: Mark.describe("The id of the newest entry in the inbox"),
  seq: Mark.describe("The `seq` of the newest delivered message in the channel"),
  pending: Mark.describe("How many messages are unacknowledged"),
  work: Mark.describe("Tasks and retractions"),
  needs: Mark.describe("Questions, stops and pressing entries"),
  roster: Mark.describe("Members, channels, invites and settings"),
  profiles: Mark.describe("Statuses and descriptions"),
  grants: Mark,
  bundles: Mark,
});
export type Marks = z.infer<typeof Marks>;

export const Pulse = z.object({
  marks: Marks,
  unconfirmed: z.array(z.string()).describe("Entries past `entry`, to confirm"),
  unread: z.record(z.string(), z.int()).describe("Unacknowledged messages, by channel"),
  messages: z.array(Message).describe("The channel's messages past `seq`, oldest first; the latest 50"),
  retracted: z.array(Message).describe("Those retracted since `work`"),
  tasks: z.array(Task).describe("Those that changed since `work`"),
  behind: z.boolean().describe("Too much has changed since `work` to list it: read everything again"),
});
export type Pulse = z.infer<typeof Pulse>;
