import { createHash } from "node:crypto";
import { join } from "node:path";
import { type ConfigFile, lineEnd } from "./config-file.js";
import { itemsAt, removeValue, setValue, valueAt } from "./json.js";

/** These only talk to the server. Unattended, nobody is there to approve a call, and it would be refused. */
export const MESSAGE_TOOLS = ["inbox", "ack", "send", "task", "read", "search", "who", "join"];
/** These read and change the checkout, so they stay behind the coding tool's own question. */
export const BUNDLE_TOOLS = ["share_bundle", "get_bundle"];

/** The settings that let a coding tool call ours unasked. */
export interface Approvals extends ConfigFile {
  add: (text: string) => string;
}

const ALLOW = ["permissions", "allow"];
const CLAUDE_RULES = MESSAGE_TOOLS.map((name) => `mcp__constellation__${name}`);

export function claudeApprovals(path: string): Approvals {
  const placesOf = (text: string, rule: string): ReturnType<typeof itemsAt> =>
    itemsAt(text, ALLOW).filter((item) => valueAt(text, item) === rule);
  const addRule = (text: string, rule: string): string =>
    placesOf(text, rule).length > 0 ? text : setValue(text, [...ALLOW, -1], rule);
  const removeRule = (text: string, rule: string): string => placesOf(text, rule).reduceRight(removeValue, text);
  return {
    path,
    add: (text) => CLAUDE_RULES.reduce(addRule, text),
    remove: (text) => CLAUDE_RULES.reduceRight(removeRule, text),
  };
}

const BEGIN = "# Start of what `constellation connect` wrote";
const END = "# End of what `constellation connect` wrote";
const OUR_BLOCK = new RegExp(`^${BEGIN}[^]*?^${END}(?:\\r?\\n)?`, "m");

/** Gemini CLI reads no policies from a project, so each connected checkout has a file among the user's. */
export function geminiApprovals(userFolder: string, checkout: string | undefined): Approvals {
  const suffix = checkout ? `-${createHash("sha256").update(checkout).digest("hex").slice(0, 8)}` : "";
  const lines = [
    `${BEGIN}${checkout ? ` for ${JSON.stringify(checkout)}` : ""}`,
    ...geminiRule(MESSAGE_TOOLS, ["default", "autoEdit", "yolo"]),
    ...geminiRule(BUNDLE_TOOLS, ["autoEdit"]),
    END,
  ];
  return {
    path: join(userFolder, "policies", `constellation${suffix}.toml`),
    add(text) {
      const block = lines.map((line) => line + lineEnd(text)).join("");
      return OUR_BLOCK.test(text) ? text.replace(OUR_BLOCK, () => block) : block + text;
    },
    remove: (text) => text.replace(OUR_BLOCK, ""),
  };
}

/** At the lowest priority, so that any rule of the user's own wins. Without `modes` it would overrule plan mode. */
function geminiRule(toolName: string[], modes: string[]): string[] {
  const rule = { mcpName: "constellation", toolName, modes, decision: "allow", priority: 0 };
  return ["[[rule]]", ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`)];
}
