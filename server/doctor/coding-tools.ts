import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { ago } from "../../cli/output/format.js";
import { currentCheckout } from "../../cli/session/checkout.js";
import { readFirings } from "../../coding-tools/hooks/fired.js";
import type { HookEvent } from "../../coding-tools/hooks/protocol.js";
import { TOOLS } from "../../coding-tools/index.js";
import { TOOL_NAMES, type ToolName } from "../../coding-tools/names.js";
import { readConfigText } from "../../coding-tools/settings/config-file.js";
import { type Finding, fail, ok, warn } from "./finding.js";

// These hooks ask nothing of the server, so their success says little.
const ASK_NOTHING: HookEvent[] = ["subagent-start", "session-end"];

/** One finding for each tool that is connected in this checkout, or else in the user's own settings. */
export function checkCodingTools(): Finding[] {
  return TOOL_NAMES.flatMap((tool) => checkTool(tool, currentCheckout()) ?? checkTool(tool, undefined) ?? []);
}

function checkTool(tool: ToolName, checkout: string | undefined): Finding | undefined {
  const { title, files, toActivate } = TOOLS[tool];
  const { server, hooks, approvals } = files(checkout);
  // In the home folder, a checkout's files would be the user's own.
  if (checkout && hooks.path === files(undefined).hooks.path) return undefined;
  const connect = `constellation connect ${tool}${checkout ? " --project" : ""}`;
  try {
    const entry = parseIfOurs(server.path, server.read);
    const isHooked = parseIfOurs(hooks.path, hooks.hasOurs);
    if (!entry && !isHooked) return undefined;
    const gone = [entry?.command, entry?.args?.[0]].find((path) => path && isAbsolute(path) && !existsSync(path));
    if (gone) return fail(title, `It is set to run ${gone}, which is gone.`, connect);
    if (!isHooked) return warn(title, "It has the tools but no hooks, so it hears of no message by itself.", connect);
    if (approvals && !parseIfOurs(approvals.path, (text) => approvals.add(text) === text))
      return warn(title, "It needs approval to use messages and tasks, so it cannot work unattended.", connect);

    const firings = readFirings(tool, entry?.env?.CONSTELLATION_HOME);
    const [last] = firings;
    if (!last) return warn(title, "Its hooks are set up, but have never fired.", toActivate);
    const when = ago(last.at.toISOString());
    const failure = (firings.find(({ event }) => !ASK_NOTHING.includes(event)) ?? last).failure;
    if (!failure) return ok(title, `hooks fired ${when} (${firings.map(({ event }) => event).join(", ")})`);
    const mend = "Mend that. On a slow link, set CONSTELLATION_HOOK_TIMEOUT_MS and connect again.";
    return warn(title, `Its hooks fired ${when}, and failed: ${failure}`, mend);
  } catch (error) {
    return warn(title, error instanceof Error ? error.message : String(error), "Mend the file.");
  }
}

/** Another program's unsound file is no concern of ours unless we are in it. */
function parseIfOurs<Value>(path: string, parse: (text: string) => Value): Value | undefined {
  try {
    const { text } = readConfigText(path);
    return text.includes("constellation") ? parse(text) : undefined;
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${error instanceof Error ? error.message : error}.`);
  }
}
