import { z } from "zod";
import { Timestamp } from "./common.js";

const PrivateText = z.boolean().describe("Whether text from private channels and direct conversations goes to Slack");

export const SlackStatus = z.object({
  available: z.boolean().describe("Whether this server has the Slack bridge on"),
  link: z
    .object({
      slackUser: z.string().describe("Slack's id of the account"),
      privateText: PrivateText,
      linkedAt: Timestamp,
      expiresAt: Timestamp.nullable(),
    })
    .nullable(),
});
export type SlackStatus = z.infer<typeof SlackStatus>;

export const NewSlackCode = z.strictObject({ privateText: PrivateText.default(false) });
export type NewSlackCode = z.input<typeof NewSlackCode>;

export const SlackCode = z.object({
  code: z.string().describe("To send to the Slack app, as a direct message"),
  expiresAt: Timestamp,
});
export type SlackCode = z.infer<typeof SlackCode>;

export const SlackChange = z.strictObject({ privateText: PrivateText });
export type SlackChange = z.infer<typeof SlackChange>;
