import { createHash } from "node:crypto";
import { join } from "node:path";
import type { ConfigFile } from "./config-file.js";
import { itemsAt, removeValue, setValue, valueAt } from "./json.js";

/** These only talk to the server. Unattended, nobody is there to approve a call, and it would be refused. */
export const MESSAGE_TOOLS = ["inbox", "ack", "send", "task", "read", "search", "who", "join"];
/** These read and change the checkout, so they stay behind the coding tool's own question. */
export const BUNDLE_TOOLS = ["share_bundle", "get_bundle"];

const ALLOW = ["permissions", "allow"];
const CLAUDE_RULES = MESSAGE_TOOLS.map((name) => `mcp__constellation__${name}`);

export function claudeApprovals(path: string): ConfigFile {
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

// At the lowest priority, so that any rule of the user's own wins.
const GEMINI_POLICY = `# Written by \`constellation connect gemini\`. To overrule it, use a file of your own.
[[rule]]
mcpName = "constellation"
toolName = ${JSON.stringify(MESSAGE_TOOLS)}
decision = "allow"
priority = 0

[[rule]]
mcpName = "constellation"
toolName = ${JSON.stringify(BUNDLE_TOOLS)}
modes = ["autoEdit"]
decision = "allow"
priority = 0
`;

/** Gemini CLI reads no policies from a project, so each connected checkout has a file among the user's. */
export function geminiApprovals(userFolder: string, checkout: string | undefined): ConfigFile {
  const suffix = checkout ? `-${createHash("sha256").update(checkout).digest("hex").slice(0, 8)}` : "";
  return {
    path: join(userFolder, "policies", `constellation${suffix}.toml`),
    add: () => GEMINI_POLICY,
    remove: () => "",
  };
}
