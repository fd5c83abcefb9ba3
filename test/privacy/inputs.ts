import { z } from "zod";
import { TASK_VERBS } from "../../tools/tasks.js";
import type { Tool } from "../../tools/tool.js";
import { COMMIT, KIND_OF, type Things } from "./world.js";

type Schema = z.core.JSONSchema.JSONSchema;

export interface Stock {
  visible: Things;
  hidden: Things;
}

export interface Request {
  route: string;
  method: string;
  path: string;
  body?: unknown;
}

interface Choice<Value = unknown> {
  value: Value;
  /** It names something hidden. */
  probes?: boolean;
}

/**
 * The plainest request, and every one that names something hidden. A read is also made with each value of each field,
 * since any of them could widen it.
 */
export function requestsFor(declared: { route: string; query?: z.ZodType; body?: z.ZodType }, stock: Stock): Request[] {
  const { route } = declared;
  const [method, pattern] = route.split(" ");
  const inputsFor = (schema?: z.ZodType) =>
    schema ? choicesFor("", z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), stock) : [plain()];
  return building(route, () => {
    const [queries, bodies] = [inputsFor(declared.query), inputsFor(declared.body)];
    return pathsFor(pattern, stock)
      .flatMap((path) => queries.flatMap((query) => bodies.map((body) => ({ path, query, body }))))
      .filter(({ path, query, body }, index) =>
        method === "GET"
          ? !path.probes || query === queries[0]
          : index === 0 || path.probes || query.probes || body.probes,
      )
      .map(({ path, query, body }) => {
        declared.query?.parse(query.value);
        declared.body?.parse(body.value);
        const search = new URLSearchParams(query.value as Record<string, string>);
        return { route, method, path: `/v1${path.value}?${search}`, body: body.value };
      });
  });
}

/** A tool that does several things is also given each hidden thing with each of them. */
export function toolInputsFor({ name, inputSchema }: Tool, stock: Stock): object[] {
  const choices = building(`the tool ${name}`, () => choicesFor("", inputSchema, stock, name) as Choice<object>[]);
  const verbs = name === "task" ? TASK_VERBS : [];
  const probes = choices.filter(({ probes, value }) => probes && ("id" in value || "after" in value));
  return [
    ...choices.map(({ value }) => value),
    ...verbs.flatMap((verb) => probes.map(({ value }) => ({ ...value, do: verb, text: "text", channel: "general" }))),
  ];
}

function building<Built>(what: string, build: () => Built): Built {
  try {
    return build();
  } catch (error) {
    throw new Error(`The walk cannot build ${what}. ${error.message}`);
  }
}

const plain = (value?: unknown): Choice => ({ value });

/** The visible ones come first. */
function thingsFor(field: string, { visible, hidden }: Stock): Choice<string>[] {
  const kind = KIND_OF[field];
  if (!visible[kind]) throw new Error(`Nothing to give for "${field}": add it to KIND_OF and furnish() in world.ts`);
  return [
    ...visible[kind].map((value) => ({ value })),
    ...(hidden[kind] ?? []).map((value) => ({ value, probes: true })),
  ];
}

function choicesFor(field: string, schema: Schema, stock: Stock, tool = ""): Choice[] {
  const fixed = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (fixed) return fixed.map(plain);
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives) return alternatives.flatMap((one) => choicesFor(field, one, stock, tool));
  const known = [`${tool} ${field}`, field].find((key) => key in KIND_OF);
  switch (schema.type) {
    case "object":
      return objectsFor(schema, stock, tool);
    case "array":
      return choicesFor(field, schema.items as Schema, stock, tool).map((item) => ({ ...item, value: [item.value] }));
    case "string":
      if (schema.pattern?.includes("{40}")) return [plain(COMMIT)];
      if (schema.format === "email") return [plain("text@example.com")];
      if (known || /^ids?$|Ids?$/.test(field)) return thingsFor(known ?? field, stock);
      // The word is also valid as a name and as base64.
      return [plain(schema.format === "date-time" ? "2100-01-01T00:00:00.000Z" : "text")];
    case "integer":
    case "number":
      if (KIND_OF[known] === "entry")
        return thingsFor(known, stock).map((thing) => ({ ...thing, value: Number(thing.value) }));
      return [plain(Math.max(0, schema.minimum ?? 0, Number(schema.exclusiveMinimum ?? -1) + 1))];
    case "boolean":
      return [plain(true), plain(false)];
    case "null":
      return [plain(null)];
    default:
      throw new Error(`No value can be built for "${field}" from ${JSON.stringify(schema)}`);
  }
}

/** First the plainest, then that with each other value of each field in turn. */
function objectsFor({ properties = {}, required = [] }: Schema, stock: Stock, tool: string): Choice[] {
  const fields = Object.entries(properties).map(([name, schema]) => ({
    name,
    choices: choicesFor(name, schema as Schema, stock, tool),
  }));
  const plainest = Object.fromEntries(
    fields.filter(({ name }) => required.includes(name)).map(({ name, choices }) => [name, choices[0].value]),
  );
  const varied = fields.flatMap(({ name, choices }) =>
    choices
      .slice(required.includes(name) ? 1 : 0)
      .map(({ value, probes }) => ({ value: { ...plainest, [name]: value }, probes })),
  );
  return [plain(plainest), ...varied];
}

function pathsFor(pattern: string, stock: Stock): Choice<string>[] {
  const parts = pattern.split("/").slice(1);
  return parts.reduce(
    (paths, part, index) => {
      const choices = /^[:*]/.test(part) ? thingsFor(parts[index - 1], stock) : [{ value: part, probes: false }];
      return paths.flatMap((path) =>
        choices.map(({ value, probes }) => ({
          value: `${path.value}/${encodeURIComponent(value)}`,
          probes: path.probes || probes,
        })),
      );
    },
    [{ value: "", probes: false }],
  );
}
