import { z } from "zod";
import { Account } from "./accounts.js";
import { Manifest } from "./bundles.js";
import { Channel } from "./channels.js";
import { Timestamp } from "./common.js";
import { Job } from "./jobs.js";
import { Message } from "./messages.js";
import { Participant } from "./participants.js";
import { Run } from "./runs.js";
import { Task } from "./tasks.js";
import { CheckWithOutput, Wait } from "./timeline.js";
import { Workspace } from "./workspaces.js";

const line = <Type extends string, Data extends z.ZodType>(
  type: Type,
  data: Data,
): z.ZodObject<{ type: z.ZodLiteral<Type>; data: Data }> => z.object({ type: z.literal(type), data });

export const ExportLine = z.discriminatedUnion("type", [
  line("export", z.object({ version: z.literal(1), workspace: Workspace, by: z.string(), at: Timestamp })),
  line("participant", Participant),
  line("account", Account),
  line("channel", Channel),
  line("message", Message),
  line("bundle", Manifest),
  line("file", z.object({ bundleId: z.string(), path: z.string(), base64: z.string() })),
  line("task", Task),
  line("run", Run.extend({ log: z.string() })),
  line("job", Job),
  line("check", CheckWithOutput.extend({ jobId: z.string() })),
  line("wait", Wait.extend({ jobId: z.string() })),
  line("end", z.object({ lines: z.int().describe("How many came before this one") })),
]);
export type ExportLine = z.infer<typeof ExportLine>;
