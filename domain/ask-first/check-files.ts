import { posix } from "node:path";
import { type CommitFiles, readText } from "./commit.js";
import { recipesFor, scriptsIn } from "./manifests.js";
import { simpleCommands } from "./shell.js";

// The files that say what a command does: the scripts that it runs, but not the code that it builds, lints or searches.

const INTERPRETER =
  /^(?:(?:ba|da|z|k)?sh|node(?:js)?|tsx|ts-node|zx|bun|deno|python[\d.]*|ruby|perl|php|lua|pwsh|rscript|bats|uv|go)$/;
const SHELL_FILE = /\.(?:(?:ba|z)?sh|bats)$/;
const SHELL_LINE = /^#!.*\b(?:ba|da|z|k)?sh\b/;
/** What may stand before a command's program. */
const PREFIX =
  /^(?:\w+=.*|-.*|[\d.]+[smh]?|[!{.]|if|then|else|elif|while|until|do|source|exec|command|time|env|cross-env|timeout|nice|nohup|sudo|xvfb-run|npx)$/s;
const LOADING_OPTION = /^(?:-r|--require|--import|--loader|--config|--config-file|--rcfile)$/;
const FOLDER_OPTION = /^(?:-C|--prefix|--cwd|--dir|--directory)$/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun|node|npm-run-all|run-[sp]|concurrently|turbo|lerna|nx)$/;
const ALL_PACKAGES = /^(?:turbo|lerna|nx|workspaces?|-w|-ws|-r|-F|--workspaces?|--recursive|--filter)$/;
const INSTALLS = ["install", "prepare"];

/** Each task runner's own files. */
const TASK_FILES = new Map([
  ["make", ["GNUmakefile", "makefile", "Makefile"]],
  ["gmake", ["GNUmakefile", "makefile", "Makefile"]],
  ["just", ["justfile", "Justfile", ".justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml"]],
  ["rake", ["Rakefile"]],
  ["tox", ["tox.ini", "tox.toml"]],
  ["nox", ["noxfile.py"]],
  ["invoke", ["tasks.py"]],
  ["mage", ["magefile.go"]],
  ["turbo", ["turbo.json"]],
  ["nx", ["nx.json"]],
]);

/**
 * Follows `command` through package scripts, Makefiles and shell scripts as they were before the commit, and gives a
 * test for the paths that it met.
 */
export async function filesBehind(
  command: string,
  folder: string,
  commit: CommitFiles,
): Promise<(path: string) => boolean> {
  const files = new Set<string>();
  /** Of paths that start with a variable, only the end is known. */
  const endings = new Set<string>();
  const queue = new Map<string, { script: string; folder: string }>();
  const follow = (script: string, from: string): void => void queue.set(`${from}\0${script}`, { script, folder: from });
  const texts = new Map<string, Promise<string | undefined>>();
  const read = (path: string): Promise<string | undefined> => {
    if (!texts.has(path) && !/^(?:\/|\.\.(?:\/|$))/.test(path)) texts.set(path, readText(commit, "before", path));
    return texts.get(path) ?? Promise.resolve(undefined);
  };

  async function runs(word: string, from: string): Promise<void> {
    const ending = /^.*\$(?:\w+|\(.*\)|\{.*\})\/(?:\.\.?\/)*(.+)$/s.exec(word)?.[1];
    if (ending) endings.add(ending);
    const path = posix.join(from, ending ?? word);
    // Node finds a script without its extension, and Python a module by its dotted name.
    for (const form of [path, `${path}.js`, `${posix.join(from, word.replaceAll(".", "/"))}.py`]) files.add(form);
    const text = SHELL_FILE.test(path) || !posix.extname(path) ? await read(path) : undefined;
    if (text && (SHELL_FILE.test(path) || SHELL_LINE.test(text) || !text.startsWith("#!"))) {
      // Scripts often start by changing to their own folder, or to the top.
      for (const start of [from, posix.dirname(path)]) follow(text, start);
    }
  }

  async function runsPackageScripts(words: string[], from: string): Promise<void> {
    const names = words.map((word) => word.replace(/^npm:/, "").replace(/^t$/, "test"));
    if (words.length === 1 || words.some((word) => /^(?:ci|i|install)$/.test(word))) names.push(...INSTALLS);
    const folders = words.some((word) => ALL_PACKAGES.test(word)) ? commit.paths.flatMap(foldersAbove) : [];
    for (const home of new Set([from, ...foldersAbove(from), ...folders])) {
      for (const [name, script] of scriptsIn("package.json", await read(posix.join(home, "package.json")))) {
        const forms = [name, name.replace(/^(?:pre|post)/, "")];
        if (names.some((wanted) => forms.some((form) => matches(wanted, form)))) follow(script, home);
      }
    }
  }

  async function runsTasks(tool: string, words: string[], from: string): Promise<void> {
    const given = valuesOf(words, /^(?:-f|--file|--makefile|--justfile|--taskfile)$/);
    const paths = new Set(
      (given.length > 0 ? given : (TASK_FILES.get(tool) ?? [])).map((name) => posix.join(from, name)),
    );
    let rules = "";
    for (const path of paths) {
      files.add(path);
      const text = /make|just/.test(tool) ? ((await read(path)) ?? "") : "";
      for (const [, names = ""] of text.matchAll(/^[-s]?include\s+(.+)/gm))
        for (const name of names.trim().split(/\s+/)) paths.add(posix.join(from, name));
      rules += `${text}\n`;
    }
    for (const recipe of recipesFor(rules, words)) follow(recipe, from);
  }

  async function runsCommand(all: string[], from: string): Promise<void> {
    const start = all.findIndex((word) => !PREFIX.test(word));
    const words = all.slice(start).flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
    const [program = ""] = words;
    if (start < 0 || /^(?:echo|printf|grep|rg|test|\[+|shellcheck|chmod)$/.test(program)) return;
    if (program.includes("/") || /^(?:\.|source)$/.test(all[start - 1] ?? "")) await runs(program, from);
    for (const loaded of valuesOf(words, LOADING_OPTION)) if (posix.extname(loaded)) await runs(loaded, from);
    // At any place, since wrappers such as `docker run` and `poetry run` are too many to know.
    for (const [index, word] of words.entries()) {
      const tool = posix.basename(word).toLowerCase();
      const rest = words.slice(index);
      const inner = posix.join(from, valuesOf(rest, FOLDER_OPTION)[0] ?? ".");
      if (SHELL_FILE.test(word) && !/\s/.test(word.replace(/\$\(.*\)/, ""))) await runs(word, from);
      else if (index > 0 && /\s/.test(word)) follow(word, from);
      if (INTERPRETER.test(tool)) for (const script of scriptsGiven(rest.slice(1))) await runs(script, from);
      if (PACKAGE_MANAGER.test(tool) && (tool !== "node" || rest.includes("--run")))
        await runsPackageScripts(rest, inner);
      if (TASK_FILES.has(tool)) await runsTasks(tool, rest, inner);
    }
  }

  follow(command, posix.normalize(folder));
  for (const { script, folder: start } of queue.values()) {
    // Scripts that change folder and call each other would go on without end.
    if (start.split("/").length > MAX_DEPTH || queue.size > MAX_SCRIPTS) continue;
    // A `cd` may have ended with its subshell, so each command is read from the start's folder too.
    let current = start;
    for (const words of simpleCommands(script)) {
      if (words[0] !== "cd" && words[0] !== "pushd")
        for (const from of new Set([current, start])) await runsCommand(words, from);
      else current = words[1]?.includes("$") ? "." : posix.join(current, words[1] ?? ".");
    }
  }

  // Case is ignored, as it is on macOS.
  const known = [...files].map((file) => file.toLowerCase());
  const ends = [...endings].map((ending) => `/${ending.toLowerCase()}`);
  return (path) =>
    known.some((file) => matches(file, path.toLowerCase())) ||
    ends.some((end) => `/${path.toLowerCase()}`.endsWith(end));
}

const MAX_DEPTH = 8;
const MAX_SCRIPTS = 5000;

/** An interpreter's script is its first operand. Those of `node --test` all are, and that of `node --check` is not run. */
function scriptsGiven(args: string[]): string[] {
  if (args.some((word) => /^(?:--check|vet|build|fmt|lint)$/.test(word))) return [];
  const operands = args.filter(
    (word, index) => !/^(?:-|run$|pipefail$)/.test(word) && !LOADING_OPTION.test(args[index - 1] ?? ""),
  );
  if (args.includes("--test")) return operands.filter((word) => !word.includes("*"));
  // The first may be an option's value.
  const file = args.includes("-m") ? undefined : operands.find((word) => /\.\w+$/.test(word));
  return /[./]/.test(operands[0] ?? "") || !file ? operands.slice(0, 1) : [operands[0] ?? "", file];
}

function valuesOf(words: string[], option: RegExp): string[] {
  return words.filter((_, index) => option.test(words[index - 1] ?? ""));
}

function foldersAbove(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

/** With one `*` for any text, as in `test:*` or `make/*.mk`. */
function matches(pattern: string, name: string): boolean {
  const [start = "", ...rest] = pattern.split("*");
  return rest.length === 0 ? pattern === name : name.startsWith(start) && name.endsWith(rest.at(-1) ?? "");
}
