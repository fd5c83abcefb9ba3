import type { ConstellationClient } from "../../client/client.js";
import type { Message, Receipt } from "../../domain/schemas/messages.js";

/** One thing to read. Messages, refusals, notices and the output of commands are as they were given. */
export type Beat =
  | { kind: "scene" | "remark" | "command" | "output"; text: string }
  | { kind: "message"; message: Message; speaker?: string }
  | { kind: "refusal" | "notice"; to: string; text: string };

export type Tell = (beat: Beat) => Promise<void>;

export interface Agent {
  name: string;
  display: string;
  client: ConstellationClient;
}

export async function hire(owner: ConstellationClient, name: string): Promise<Agent> {
  const { participant, token } = await owner.registerAgent({ machine: `${name} (a script, no model)`, name });
  return { name, display: participant.display, client: owner.with({ token }) };
}

export async function show(tell: Tell, sending: Promise<Receipt>): Promise<Message> {
  const { message } = await sending;
  await tell({ kind: "message", message });
  return message;
}

/** Acknowledges what is pending, and says how much that was. */
export async function readInbox({ client }: Agent): Promise<number> {
  const ids = (await client.inbox()).items.map(({ id }) => id);
  if (ids.length > 0) await client.ack(ids);
  return ids.length;
}
