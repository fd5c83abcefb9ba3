import { z } from "zod";
import { Entry } from "./inbox.js";
import { SignIn } from "./workspaces.js";

/** A browser's sign-in to one workspace. Its token stays in a cookie. */
export const Session = SignIn.omit({ token: true });
export type Session = z.infer<typeof Session>;

export const Attention = z.object({
  items: z.array(Entry).describe("Pending notices, urgent messages and mentions, in that order; the newest 200"),
  resumed: z.array(z.string()).describe("Pending entries that tell of a stop which is over"),
});
export type Attention = z.infer<typeof Attention>;

export const Unread = z.object({ items: z.array(z.object({ entryId: z.string(), messageId: z.string() })) });
export type Unread = z.infer<typeof Unread>;

export const Pulse = z.object({
  entry: z.int().describe("The id of the newest entry in the inbox"),
  seq: z.int().describe("The `seq` of the newest delivered message in the channel"),
  unconfirmed: z.array(z.string()).describe("Entries past the `entry` that was sent, to confirm"),
});
export type Pulse = z.infer<typeof Pulse>;
