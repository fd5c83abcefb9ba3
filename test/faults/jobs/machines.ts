import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { choosePorts } from "../../../stack/ports.js";
import { CLI } from "../../support/cli.js";
import { checkoutOf, cloneOf, folderOf, git, put } from "../../support/git.js";
import { REAL_GIT, type Traps } from "./traps.js";

export const BRANCH = "night";

/** Task N adds tasks/N. It first waits for a ticket, so that the test sets the pace, and that says what else it does. */
const AGENT = `number=\${CONSTELLATION_TASK_TITLE#Task }
mine="$TRAPS/taken/$$"
until for ticket in "$TRAPS"/tickets/*; do test -e "$ticket" && mv "$ticket" "$mine" 2>/dev/null && break; done; test -e "$mine"
do sleep 0.2; done
read -r way < "$mine"; rm "$mine"
echo "$number" > "tasks/$number"
reach "in run"
rm -f "broken-$number"
grep -v '^[<=>]\\{7\\}' shared > shared.new; mv shared.new shared
case $way in
  breaks) mkdir "$TRAPS/broke-$number" 2>/dev/null && touch "broken-$number" ;;
  clashes) echo "$number" >> shared ;;
  commits) '${REAL_GIT}' add . && '${REAL_GIT}' commit -qm "My own commit" ;;
esac
echo "Did $number"`;

/** Notes each tree that it has passed, if its folder held exactly that. */
const CHECK = `tree=$('${REAL_GIT}' rev-parse 'HEAD^{tree}') && changes=$('${REAL_GIT}' status --porcelain) || exit
reach "in check"
if ls broken-* 2>/dev/null; then exit 1; fi
test -n "$changes" || echo "$tree" >> "$TRAPS/passed"`;

export type Way = "behaves" | "breaks" | "clashes" | "commits";

export class Tickets {
  private issued = 0;
  private readonly folder: string;

  constructor(traps: Traps) {
    this.folder = join(traps.folder, "tickets");
    for (const name of ["tickets", "taken"]) mkdirSync(join(traps.folder, name));
  }

  get unused() {
    return readdirSync(this.folder).length;
  }

  issue(count: number, way: (number: number) => Way) {
    for (let left = count; left > 0; left--)
      writeFileSync(join(this.folder, String(++this.issued)), `${way(this.issued)}\n`);
  }
}

/** A remote that is served by a process of its own, so that it does not die with a runner. */
export async function startRemote() {
  const folder = folderOf();
  git(folder, "clone", "--bare", checkoutOf({ shared: "start\n", "tasks/README": "", mine: "committed\n" }), ".");
  git(folder, "config", "core.logAllRefUpdates", "true");
  const [port] = await choosePorts([undefined]);
  const serving = [
    "--listen=127.0.0.1",
    `--port=${port}`,
    "--export-all",
    "--enable=receive-pack",
    "--verbose",
    folder,
  ];
  const daemon = spawn(join(git(folder, "--exec-path"), "git-daemon"), serving, {
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => void daemon.kill());
  await once(daemon.stderr, "data");
  daemon.stderr.resume();
  return { folder, url: `git://127.0.0.1:${port}${folder}` };
}

/** A person's machine, with uncommitted work in its clone, and its runner through all its lives. */
export class JobMachine {
  readonly home = join(folderOf(), "home");
  readonly checkout: string;
  /** All that its runners have printed. */
  output = "";
  /** Set when a runner has ended without being killed. */
  exitCode?: number;
  private runner?: ChildProcess;
  private readonly env: Record<string, string>;
  private readonly working: string[];

  constructor(
    readonly name: string,
    private readonly traps: Traps,
    { remote, url, token, leaseSeconds }: { remote: string; url: string; token: string; leaseSeconds: number },
  ) {
    this.checkout = put(cloneOf(remote), { mine: "edited\n", notes: "untracked\n" });
    git(this.checkout, "config", "user.name", name);
    git(this.checkout, "config", "user.email", `${name}@example.com`);
    this.env = {
      PATH: traps.bin + delimiter + process.env.PATH,
      HOME: folderOf(),
      CONSTELLATION_HOME: this.home,
      CONSTELLATION_URL: url,
      CONSTELLATION_TOKEN: token,
      TRAPS: traps.folder,
      MACHINE: name,
    };
    this.working = ["--exec", traps.script("agent", AGENT), "--workers=2", `--lease=${leaseSeconds}s`];
    onTestFinished(() => this.kill());
  }

  startJob(tasks: number) {
    const plan = Array.from({ length: tasks }, (_, index) => `- Task ${index + 1}\n`).join("");
    const file = join(folderOf({ "plan.md": plan }), "plan.md");
    const terms = ["--check", this.traps.script("check", CHECK), "--remote=origin", `--branch=${BRANCH}`];
    this.launch(["start", "Do every task", "--plan", file, `--max-tasks=${tasks}`, ...terms]);
  }

  work(job: string) {
    if (!this.runner) this.launch(["work", job]);
  }

  private launch(words: string[]) {
    const place = { cwd: this.checkout, env: this.env, detached: true };
    const runner = spawn(process.execPath, [CLI, "job", ...words, ...this.working], { ...place, stdio: "pipe" });
    const from = this.output.length;
    this.runner = runner;
    this.exitCode = undefined;
    for (const stream of [runner.stdout, runner.stderr])
      stream.on("data", (text) => Object.assign(this, { output: this.output + text }));
    runner.on("close", (code) => {
      if (this.runner !== runner) return;
      this.runner = undefined;
      // As cron would, if the server was away just as it began.
      if (code === 4 && words[0] === "work" && !this.output.includes("Working with", from)) this.launch(words);
      else this.exitCode = code ?? -1;
    });
  }

  /** To the runner and its git processes. Its runs and checks are in sessions of their own. */
  signal(name: NodeJS.Signals) {
    if (this.runner?.exitCode === null) process.kill(-this.runner.pid, name);
  }

  async kill() {
    const { runner } = this;
    if (!runner) return;
    this.signal("SIGKILL");
    this.runner = undefined;
    await vi.waitUntil(() => runner.exitCode !== null || runner.signalCode !== null, { timeout: 60_000 });
  }
}
