import type { ConfigFile } from "./config-file.js";

/** These only talk to the server. Unattended, nobody is there to approve a call, and it would be refused. */
export const MESSAGE_TOOLS = ["inbox", "ack", "send", "task", "read", "search", "who", "join"];
/** These read and change the checkout, so they stay behind the coding tool's own question. */
export const BUNDLE_TOOLS = ["share_bundle", "get_bundle"];

/** The settings that let a coding tool call ours unasked. */
export interface Approvals extends ConfigFile {
  add: (text: string) => string;
}

/** What a model may do with the message tools, in a sentence. */
export const USE_MESSAGES = "read and send messages, take tasks, join channels and add members";
