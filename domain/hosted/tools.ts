import { z } from "zod";
import { Id, Label, TypedName } from "../schemas/common.js";

const Count = z.number().min(0).max(1e12).multipleOf(1).default(0);

export const TOOLS = {
  read_thread: z
    .object({ id: Id.optional(), after: Count, offset: Count })
    .describe("Read a thread, by default this one, from the message after the seq `after`."),
  search: z
    .object({ query: z.string().max(1000), channel: TypedName.optional(), from: TypedName.optional() })
    .describe("Find the workspace's messages that hold every word."),
  read_bundle: z.object({ id: Id }).describe("Read a bundle's manifest: its notes and its list of files."),
  read_bundle_file: z.object({ id: Id, path: z.string(), offset: Count }).describe("Read one text file of a bundle."),
  share_bundle: z
    .object({
      title: Label,
      notes: z.string().optional(),
      files: z.array(z.object({ path: z.string(), content: z.string() })),
    })
    .describe("Publish files in this channel. Name the bundle's id in your reply."),
  end_without_reply: z.object({}).describe("End the turn and post nothing."),
};

export type ToolName = keyof typeof TOOLS;
export type ToolInput<Name extends ToolName> = z.output<(typeof TOOLS)[Name]>;

// Every call pays for these, so the bounds are left to the check of the input.
const KEYWORDS_SENT = ["type", "properties", "required", "items"];

export const TOOL_DEFINITIONS = Object.entries(TOOLS).map(([name, schema]) => ({
  name,
  description: schema.description,
  inputSchema: essentials(z.toJSONSchema(schema, { io: "input" })),
}));

function essentials(schema: object): Record<string, unknown> {
  const kept = Object.fromEntries(Object.entries(schema).filter(([keyword]) => KEYWORDS_SENT.includes(keyword)));
  if (kept.items) kept.items = essentials(kept.items);
  for (const [name, field] of Object.entries<object>(kept.properties ?? {})) kept.properties[name] = essentials(field);
  return kept;
}
