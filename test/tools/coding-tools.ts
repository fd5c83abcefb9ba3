import { join } from "node:path";
import { stringify } from "smol-toml";
import { BUNDLE_TOOLS } from "../../coding-tools/settings/approvals.js";
import { setValue } from "../../coding-tools/settings/json.js";
import { setTable } from "../../coding-tools/settings/toml.js";
import { PROGRAMS_DIR } from "../support/programs.js";
import { anthropic, type Dialect, gemini, type Move, openai } from "./dialects.js";

export const TOOLS_DIR = join(PROGRAMS_DIR, "coding-tools");
const KEY = "made-up-key";

interface CodingTool {
  npm: string;
  command: string;
  /** Its path in `node_modules`. */
  program: string;
  dialect: Dialect;
  /** Runs a session with the tool's default permissions, and reads its prompt from standard input. */
  session: string;
  /** Those of our tools that such a session may not call unasked. */
  asksBefore: string[];
  /** What its model is told of a call that needed approval, when nobody is there. */
  refusal: RegExp;
  /** No hook can tell its model anything after an MCP call that fails. */
  isDeafAfterFailure?: true;
  /** The file, and the change to its text, by which the docs say to be asked before `send`. */
  askBeforeSend: [string, (text: string) => string];
  /** Makes a file that holds one line. */
  create(path: string, line?: string): Move;
  shell(command: string): Move;
  /** What a refusal names, and that change to its settings, for `node` to run and write to `folder`. */
  allowNode(folder: string): [string, (text: string) => string];
  /** The user's arguments by which it may do anything. */
  unrestricted: string[];
  /** The variables of a user with a subscription, if only such a user is told when a limit ends. */
  subscriber?: Record<string, string>;
  /** For a subagent that the main conversation waits for. */
  subagent?: { start: Move; finish: Move };
  /** The variables, and the files in its home folder, of a user whose model is at `url` and who trusts `project`. */
  settings(url: string, project: string): { env: Record<string, string>; files?: Record<string, string> };
}

export const CODING_TOOLS: Record<string, CodingTool> = {
  "claude-code": {
    npm: "@anthropic-ai/claude-code@2.1.358",
    command: "claude",
    program: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    dialect: anthropic,
    session: "claude -p",
    refusal: /haven't granted it/,
    asksBefore: BUNDLE_TOOLS,
    askBeforeSend: [
      ".claude/settings.json",
      (text) => setValue(text, ["permissions", "ask"], ["mcp__constellation__send"]),
    ],
    create: (path, line = "new") => ({ own: "Write", input: { file_path: path, content: `${line}\n` } }),
    shell: (command) => ({ own: "Bash", input: { command } }),
    allowNode: () => [
      '"Bash(node *)" to permissions.allow',
      (text) => setValue(text, ["permissions", "allow"], ["Bash(node *)"]),
    ],
    unrestricted: ["--dangerously-skip-permissions"],
    subscriber: { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: KEY },
    subagent: {
      start: { own: "Agent", input: { description: "Look", prompt: "Look around.", run_in_background: false } },
      finish: { text: "Looked." },
    },
    settings: (url) => ({
      env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    }),
  },
  codex: {
    npm: "@openai/codex@0.177.3",
    command: "codex",
    program: "@openai/codex/bin/codex.js",
    dialect: openai,
    // The first flag is Codex's own stand-in for the user who trusts the hooks in /hooks.
    session: "codex exec --dangerously-bypass-hook-trust -c mcp_optional_startup_grace_ms=10000 -",
    refusal: /requires approval|Your sandbox is read-only/,
    asksBefore: [],
    isDeafAfterFailure: true,
    askBeforeSend: [
      ".codex/config.toml",
      (text) => setTable(text, ["mcp_servers", "constellation"], { default_tools_approval_mode: "prompt" }),
    ],
    create: (path, line = "new") => ({
      own: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch`,
    }),
    shell: (cmd) => ({ own: "exec_command", input: { cmd } }),
    allowNode: (folder) => [
      "writable_roots, under [sandbox_workspace_write]",
      (text) => setTable(text, ["sandbox_workspace_write"], { writable_roots: [folder] }),
    ],
    unrestricted: ["--sandbox", "danger-full-access"],
    settings: (url, project) => ({
      env: { MOCK_API_KEY: KEY },
      files: {
        ".codex/config.toml": stringify({
          model_provider: "mock",
          model_providers: { mock: { name: "Mock", base_url: `${url}/v1`, env_key: "MOCK_API_KEY" } },
          projects: { [project]: { trust_level: "trusted" } },
        }),
      },
    }),
  },
  gemini: {
    npm: "@google/gemini-cli@0.72.0",
    command: "gemini",
    program: "@google/gemini-cli/bundle/gemini.js",
    dialect: gemini,
    session: "gemini",
    refusal: /mcp_constellation_\w+\W+ not found|denied by policy/,
    asksBefore: BUNDLE_TOOLS,
    isDeafAfterFailure: true,
    askBeforeSend: [
      ".gemini/settings.json",
      (text) => setValue(text, ["tools", "confirmationRequired"], ["mcp_constellation_send"]),
    ],
    create: (path, line = "new") => ({ own: "write_file", input: { file_path: path, content: `${line}\n` } }),
    shell: (command) => ({ own: "run_shell_command", input: { command } }),
    allowNode: () => [
      '"run_shell_command(node)" to tools.allowed',
      (text) => setValue(text, ["tools", "allowed"], ["run_shell_command(node)"]),
    ],
    unrestricted: ["--yolo"],
    subagent: {
      start: { own: "invoke_agent", input: { agent_name: "generalist", prompt: "Look around." } },
      finish: { own: "complete_task", input: { result: { response: "Looked." } } },
    },
    settings: (url, project) => ({
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_MODEL: "gemini-2.5-flash" },
      files: {
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          privacy: { usageStatisticsEnabled: false },
        }),
        ".gemini/trustedFolders.json": JSON.stringify({ [project]: "TRUST_FOLDER" }),
      },
    }),
  },
};
