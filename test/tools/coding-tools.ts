import { join } from "node:path";
import { PROGRAMS_DIR } from "../support/programs.js";
import { anthropic, type Dialect, gemini, openai } from "./dialects.js";

export const TOOLS_DIR = join(PROGRAMS_DIR, "coding-tools");
const KEY = "made-up-key";

interface CodingTool {
  npm: string;
  command: string;
  /** Its path in `node_modules`. */
  program: string;
  dialect: Dialect;
  /** The command line in the docs, which reads its prompt from standard input. */
  line: string;
  /** What a session takes beyond that. */
  sessionFlags?: string;
  /** The variables, and the files in its home folder, of a user whose model is at `url` and who trusts `project`. */
  settings(url: string, project: string): { env: Record<string, string>; files?: Record<string, string> };
}

export const CODING_TOOLS: Record<string, CodingTool> = {
  "claude-code": {
    npm: "@anthropic-ai/claude-code@2.1.358",
    command: "claude",
    program: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    dialect: anthropic,
    line: "claude -p",
    settings: (url) => ({
      env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    }),
  },
  codex: {
    npm: "@openai/codex@0.177.3",
    command: "codex",
    program: "@openai/codex/bin/codex.js",
    dialect: openai,
    line: "codex exec -",
    // Codex's own stand-in for the user who trusts the hooks in /hooks.
    sessionFlags: "--dangerously-bypass-hook-trust",
    settings: (url) => ({
      env: { MOCK_API_KEY: KEY },
      files: {
        ".codex/config.toml": `model_provider = "mock"\n\n[model_providers.mock]\nname = "Mock"\nbase_url = "${url}/v1"\nenv_key = "MOCK_API_KEY"\n`,
      },
    }),
  },
  gemini: {
    npm: "@google/gemini-cli@0.72.0",
    command: "gemini",
    program: "@google/gemini-cli/bundle/gemini.js",
    dialect: gemini,
    line: "gemini",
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
