import { z } from "zod";
import type { Calls } from "../client/calls.js";
import { ConstellationError } from "../domain/errors.js";
import { TURN_LIMITS } from "../domain/hosted/limits.js";
import { describeIssues } from "../domain/invalid-input.js";
import type { Manifest, NewBundle } from "../domain/schemas/bundles.js";
import type { Task } from "../domain/schemas/tasks.js";

/** The files around an agent that works on a machine of its own. Each failure's message says what to do. */
export interface Project {
  /** Reads files from inside the project. */
  collect(request: {
    title: string;
    notes?: string;
    paths?: string[];
    diff?: boolean;
    base?: string;
    exclude?: string[];
  }): Promise<{
    bundle: NewBundle;
    warnings: string[];
  }>;
  /** Writes the manifest's files into a new folder, and returns its path. */
  save(bundle: Manifest): Promise<string>;
  /** Brings the bundle's work into the checkout, and says how that went. */
  apply(bundle: Manifest, branch?: string): Promise<string[]>;
  /** So that the session's hooks keep the lease. */
  noteClaim(task: Task): void;
  /** The number of the claim that was noted, to do `act` with. */
  claimFor(id: string, act: string): number | undefined;
}

/** Where a tool runs: in `constellation mcp`, behind `/mcp`, or in a hosted agent's turn. */
export type Context = { calls: Calls } & (
  | { face: "local"; project: Project }
  | { face: "remote" }
  | { face: "hosted"; channel: string; threadId: string }
);
export type Face = Context["face"];

export interface Tool {
  name: string;
  description: string;
  /** JSON Schema. */
  inputSchema: Record<string, unknown>;
  readOnly: boolean;
  /** Checks the input, and resolves to what the model reads. A refusal is thrown; `describeFailure` words it. */
  call(input: unknown, context: Context): Promise<string>;
}

interface Definition<Shape extends z.ZodRawShape, Offered extends Face> {
  description: string;
  input: Shape;
  readOnly?: true;
  /** The faces that offer it, each with what differs there. Only optional inputs can be left out. */
  faces: Record<Offered, { description?: string; readOnly?: boolean; without?: NoInfer<keyof Shape>[] }>;
  run(input: z.output<z.ZodObject<Shape>>, context: Extract<Context, { face: Offered }>): Promise<string>;
}

const MCP_ROOM = { result: 8000, files: 16_000 };

/** Characters in one result, and in one that holds files asked for by name. A turn has few calls, so each holds more. */
export const ROOM: Record<Face, { result: number; files: number }> = {
  local: MCP_ROOM,
  remote: MCP_ROOM,
  hosted: { result: TURN_LIMITS.threadCharacters, files: TURN_LIMITS.fileCharacters },
};

export const Count = z.coerce.number().min(0).transform(Math.floor).optional();

/** The tool as each face offers it. */
export function tool<Shape extends z.ZodRawShape, Offered extends Face>(
  name: string,
  definition: Definition<Shape, Offered>,
): Partial<Record<Face, Tool>> {
  const inFace = (face: Offered): Tool => {
    const { description, readOnly = false, without = [] } = { ...definition, ...definition.faces[face] };
    const fields = Object.entries(definition.input).filter(([field]) => !without.includes(field));
    const schema = z.strictObject(Object.fromEntries(fields));
    return {
      name,
      description,
      inputSchema: essentials(z.toJSONSchema(schema, { io: "input" })),
      readOnly,
      async call(input, context) {
        const parsed = schema.safeParse(withoutBlanks(input));
        if (!parsed.success) throw invalid(describeIssues(parsed.error.issues, "input"));
        return definition.run(parsed.data as never, context as never);
      },
    };
  };
  return Object.fromEntries(Object.keys(definition.faces).map((face) => [face, inFace(face as Offered)]));
}

export function invalid(detail: string): ConstellationError {
  return new ConstellationError("invalid_request", detail);
}

/** Some models fill in every field, with null or "" for those they do not mean. */
export function withoutBlanks(input: unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null && value !== ""));
}

// Every word costs context, so bounds are left to the check of the input.
const KEYWORDS_SENT = ["type", "properties", "required", "items", "description"];

function essentials(schema: object): Record<string, unknown> {
  const kept = Object.fromEntries(Object.entries(schema).filter(([keyword]) => KEYWORDS_SENT.includes(keyword)));
  if (kept.items) kept.items = essentials(kept.items);
  for (const [name, field] of Object.entries<object>(kept.properties ?? {})) kept.properties[name] = essentials(field);
  return kept;
}
