import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import ignore from "ignore";
import type { RefusedPath } from "../paths.js";
import { normalize } from "../unicode.js";
import { filesBehind } from "./check-files.js";
import { type CommitFiles, readText } from "./commit.js";
import { isManifest, scriptsIn } from "./manifests.js";

export interface Protection {
  check: string;
  setup?: string | null;
  doneWhen?: string | null;
  /** Globs, read as in a .gitignore, and with `{a,b}`. */
  protect?: string[];
  /** Where the commands run, if not at the top of the repository. */
  folder?: string;
  /** The repository's `core.hooksPath`, from its top. */
  hooksPath?: string;
}

/** As in a .gitignore: a name without a leading slash counts in any folder, and a folder covers what is in it. */
const PROTECTED_BY_DEFAULT: [reason: string, patterns: string][] = [
  [
    "is one of CI's files",
    `/.github/workflows /.github/actions /.github/scripts /.gitea/workflows /.forgejo/workflows .gitlab-ci.y*ml
     *.gitlab-ci.y*ml /.gitlab/ci .ci /ci .circleci .buildkite .woodpecker .woodpecker.y*ml .teamcity .tekton .semaphore
     .travis.yml .drone.yml .cirrus.yml appveyor.yml .appveyor.yml azure-pipelines*.y*ml .azure-pipelines
     bitbucket-pipelines.yml cloudbuild.y*ml buildspec.y*ml Jenkinsfile* CODEOWNERS`,
  ],
  [
    "sets up git's hooks",
    `.husky .huskyrc* husky.config.* .githooks .git-hooks /githooks /git-hooks /.hooks .pre-commit-config.y*ml
     lefthook*.y*ml lefthook*.toml lefthook*.json .lefthook* .overcommit.yml .simple-git-hooks.* simple-git-hooks.*
     .lintstagedrc* lint-staged.config.*`,
  ],
  [
    "is one of a coding tool's settings",
    `.claude .codex .gemini .cursor .agents .mcp.json .cursorrules .cursorignore .geminiignore CLAUDE.md CLAUDE.local.md
     AGENTS.md AGENTS.override.md GEMINI.md /.github/copilot-instructions.md /.github/hooks **/.vscode/mcp.json
     **/.vscode/settings.json **/.vscode/tasks.json .windsurf .windsurfrules .clinerules .aider.conf.yml opencode.json`,
  ],
];

type Rule = [reason: string, covers: (path: string) => boolean];

export async function findProtected(commit: CommitFiles, protection: Protection): Promise<RefusedPath[]> {
  const { check, setup, doneWhen, protect = [], folder = ".", hooksPath } = protection;
  const rules: Rule[] = [
    ["is protected in this job", matcher(protect.flatMap(patternsOf))],
    ...PROTECTED_BY_DEFAULT.map(([reason, patterns]): Rule => [reason, matcher(patterns.split(/\s+/))]),
  ];
  if (hooksPath) rules.push(["sets up git's hooks", (path) => path.startsWith(posix.join(hooksPath, "/"))]);
  for (const [name, command] of Object.entries({ "the check": check, "the set-up": setup, "--done-when": doneWhen })) {
    if (command) rules.push([`is part of ${name}`, await filesBehind(command, folder, commit)]);
  }

  const found: RefusedPath[] = [];
  for (const path of commit.paths) {
    const reason = rules.find(([, covers]) => covers(path))?.[0] ?? (await changedScripts(commit, path));
    if (reason) found.push({ path, reason });
  }
  return found;
}

function matcher(patterns: string[]): (path: string) => boolean {
  const rules = ignore({ allowRelativePaths: true }).add(patterns.map((pattern) => normalize(pattern, "NFC")));
  return (path) => rules.ignores(normalize(path, "NFC"));
}

/** A glob as people type it, as lines of a .gitignore. Brackets may also be part of a name, as in `app/[id]`. */
function patternsOf(typed: string): string[] {
  const [braces, choices] = /\{([^{}]*)\}/.exec(typed) ?? [];
  if (braces) return (choices ?? "").split(",").flatMap((choice) => patternsOf(typed.replace(braces, () => choice)));
  return typed.split(",").flatMap((part) => {
    const glob = part
      .trim()
      .replaceAll("\\", "/")
      .replace(/^\.\/?$/, "*")
      .replace(/^\.\//, "/");
    return [glob, glob.replace(/[[\]#]/g, "\\$&")];
  });
}

async function changedScripts(commit: CommitFiles, path: string): Promise<string | undefined> {
  const name = posix.basename(path).toLowerCase();
  if (!isManifest(name)) return undefined;
  const before = scriptsIn(name, await readText(commit, "before", path));
  const after = scriptsIn(name, await readText(commit, "after", path));
  return isDeepStrictEqual(before, after) ? undefined : "has changed scripts";
}
