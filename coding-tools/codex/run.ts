import { join } from "node:path";
import type { Adapter } from "../runs/adapter.js";
import { homeIn, readSettings } from "../runs/user-settings.js";
import { codexEvents } from "./stream.js";

// It runs any command, in a sandbox that has no network.
const SANDBOXES = { work: "workspace-write", plan: "read-only", review: "read-only", watch: undefined };
const MAY_BRING_A_PROVIDER = /^(?:-p|--profile|--oss|--remote)|provider/;

export const codexAdapter: Adapter = {
  title: "Codex",
  program: "codex",
  reportsCost: false,
  reportsTokens: true,
  signIn: "Run `codex login`, or set CODEX_API_KEY.",
  async isSignedOut({ env, extraArgs }, ask) {
    // `login status` knows of neither a key in a variable nor another provider.
    if (env.CODEX_API_KEY || extraArgs.some((arg) => MAY_BRING_A_PROVIDER.test(arg))) return false;
    const settings = join(env.CODEX_HOME || join(homeIn(env), ".codex"), "config.toml");
    if (readSettings(settings, (text) => text.includes("model_provider"))) return false;
    return /^Not logged in/m.test(await ask("login", "status"));
  },
  invoke({ role, prompt, server, extraArgs }) {
    // As settings and not as flags, which it refuses to be given twice. So the user's own arguments win.
    const settings = {
      sandbox_mode: SANDBOXES[role],
      "mcp_servers.constellation.command": server.command,
      "mcp_servers.constellation.args": server.args,
      "mcp_servers.constellation.enabled": true,
      // Otherwise it waits a second for our tools, and then starts without them.
      "mcp_servers.constellation.required": true,
      "mcp_servers.constellation.startup_timeout_sec": 60,
    };
    const overrides = Object.entries(settings).flatMap(([key, value]) =>
      value ? ["-c", `${key}=${JSON.stringify(value)}`] : [],
    );
    const flags = ["--json", "--skip-git-repo-check"].filter((flag) => !extraArgs.includes(flag));
    return { args: ["exec", ...flags, ...overrides, ...extraArgs, "-"], env: {}, input: prompt };
  },
  events: codexEvents,
};
