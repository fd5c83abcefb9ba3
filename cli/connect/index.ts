import { forgetFirings } from "../../coding-tools/hooks/fired.js";
import { TOOLS } from "../../coding-tools/index.js";
import type { ToolName } from "../../coding-tools/names.js";
import { applyEdits } from "../../coding-tools/settings/config-file.js";
import { hasSignIn } from "../../home/credentials.js";
import { PROXY_VARIABLES } from "../../home/network.js";
import { allowedIds } from "../exec/context.js";
import type { CommonOptions } from "../input/options.js";
import { advise, printResult } from "../output/print.js";
import { currentCheckout } from "../session/checkout.js";
import { actingClient, hasExplicitToken } from "../session/session.js";
import { currentLaunch } from "./launch.js";

export interface ConnectOptions extends CommonOptions {
  project?: boolean;
  remove?: boolean;
  allow?: string[];
  anyone?: boolean;
}

export async function connectTool(tool: ToolName, options: ConnectOptions): Promise<void> {
  const { title, files, toActivate, mayUnasked, isWoken } = TOOLS[tool];
  const launch = options.remove
    ? undefined
    : { ...(await currentLaunch(options)), wakers: isWoken ? await wakerOptions(options) : [] };
  const chosen = files(options.project ? currentCheckout() : undefined);
  const outcomes = applyEdits(
    Object.values(chosen).map(({ path, add, remove }) => ({
      path,
      edit: launch ? (text) => add(text, launch) : remove,
    })),
  );
  const changed = outcomes.some(({ changed }) => changed);
  if (outcomes.some(({ path, changed }) => changed && path === chosen.hooks.path)) forgetFirings(tool);
  const summary = launch
    ? `${title} ${changed ? "is" : "was already"} connected.`
    : `${title} ${changed ? "is disconnected" : `was not connected ${options.project ? "in this checkout" : "in your own settings"}`}.`;
  const lines = outcomes.map(({ path, changed }) => `  ${changed ? "changed  " : "unchanged"}  ${path}`);
  await printResult(options, { tool, connected: !options.remove, files: outcomes }, [summary, ...lines].join("\n"));

  if (changed)
    advise(
      options,
      launch
        ? `${toActivate} Then \`constellation doctor\` says whether the hooks fire.`
        : `Restart ${title} for this to take effect.`,
    );
  if (!launch) return;
  if (mayUnasked) advise(options, `Without asking you, ${title} may ${mayUnasked}.`);
  if (isWoken) advise(options, describeWakers(options));
  else if (options.allow || options.anyone) advise(options, `No mail wakes ${title}, so there is nobody to allow.`);
  if (options.project) {
    advise(options, `${title} has to trust this folder. The files name paths on this machine, so do not commit them.`);
  }
  const isProxy = (name: string): boolean => PROXY_VARIABLES.includes(name);
  const [written, named] = [Object.keys(launch.env).filter(isProxy), launch.passedOn.filter(isProxy)];
  if (written.length > 0)
    advise(options, `It keeps this shell's ${written.join(", ")}. On another network, connect again.`);
  if (named.length > 0) advise(options, `No proxy password was written: start ${title} with ${named.join(", ")} set.`);
  if (hasExplicitToken()) {
    advise(options, `No token was written: start ${title} with CONSTELLATION_URL and CONSTELLATION_TOKEN set.`);
  } else if (!hasSignIn()) {
    advise(options, "This machine is not signed in yet. Join with: constellation login INVITE_URL");
  } else if (options.agent === undefined) {
    advise(options, "To give a checkout an agent and an inbox of its own, run there: constellation agent add");
  }
}

async function wakerOptions(options: ConnectOptions): Promise<string[]> {
  if (options.anyone) return ["--anyone"];
  const ids = options.allow ? await allowedIds(await actingClient(options), options.allow) : [];
  return ids.length > 0 ? ["--allow", ids.join()] : [];
}

function describeWakers({ allow, anyone }: ConnectOptions): string {
  if (anyone) return "Anyone in the workspace can wake an idle session, which then acts with its permissions.";
  const who = allow ? `you, your agents and ${allow.join(", ")}` : "you and your agents; add others with --allow NAME";
  return `An idle session is woken by ${who}. Other mail waits for your next prompt.`;
}
