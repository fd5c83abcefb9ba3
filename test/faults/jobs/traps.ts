import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { onTestFinished } from "vitest";
import which from "which";
import { folderOf, put } from "../../support/git.js";

// A trap holds the first machine that reaches a step, so that a fault falls exactly there. The product has no part in
// it: its calls pass a proxy, its git is a script around the real one, and the run and the check are the test's own.

const REACH = `reach() {
  test -e "$TRAPS/armed/$1" && mv "$TRAPS/armed/$1" "$TRAPS/held/$1@$MACHINE" 2>/dev/null || return 0
  while test -e "$TRAPS/held/$1@$MACHINE"; do sleep 0.05; done
}`;

export const REAL_GIT = which.sync("git");

const GIT = `case " $* " in
  *" constellation: land "*) step=move-branch ;;
  *" push "*" :refs/constellation/"*) step=tidy ;;
  *" push "*":refs/heads/"*) step=push-branch ;;
  *" push "*) step=push ;;
  *" fetch "*) step=fetch ;;
  *" checkout "*) step=checkout ;;
  *" commit-tree "*) step=commit ;;
  *" cherry-pick --ff "*) step=stack ;;
  *) step=other ;;
esac
reach "before $step"
test -e "$TRAPS/armed/after $step" || exec '${REAL_GIT}' "$@"
'${REAL_GIT}' "$@" || exit
reach "after $step"`;

export class Traps {
  readonly folder = folderOf();
  /** For the front of a runner's PATH. */
  readonly bin = join(this.folder, "bin");

  constructor() {
    for (const name of ["armed", "held"]) mkdirSync(join(this.folder, name));
    this.script("git", GIT);
  }

  /** Writes a shell script that can call `reach STEP`, and gives its path. */
  script(name: string, body: string) {
    const path = join(put(this.bin, { [name]: `#!/bin/sh\n${REACH}\n${body}\n` }), name);
    chmodSync(path, 0o755);
    return path;
  }

  arm(step: string) {
    writeFileSync(join(this.folder, "armed", step), "");
  }

  /** The machine that is held at a step. */
  heldAt(step: string) {
    return readdirSync(join(this.folder, "held"))
      .find((name) => name.startsWith(`${step}@`))
      ?.slice(step.length + 1);
  }

  release(step: string) {
    rmSync(join(this.folder, "held", `${step}@${this.heldAt(step)}`));
  }

  private async reach(step: string, machine: string) {
    const [armed, held] = [join(this.folder, "armed", step), join(this.folder, "held", `${step}@${machine}`)];
    if (!existsSync(armed)) return;
    renameSync(armed, held);
    while (existsSync(held)) await delay(50);
  }

  /** A machine's way to the server. A call's steps are named by the end of its path, such as `before land`. */
  async proxy(machine: string, server: string) {
    const proxy = createServer(async (asked, answer) => {
      try {
        const call = new URL(asked.url, server).pathname.split("/").at(-1);
        const body = await buffer(asked);
        // It is passed on even if its sender has been killed meanwhile, as a slow network would.
        await this.reach(`before ${call}`, machine);
        const passed = request(server + asked.url, { method: asked.method, headers: asked.headers, agent: false });
        const [got] = await once(passed.on("error", () => {}).end(body), "response");
        const content = await buffer(got);
        if (got.statusCode < 300) await this.reach(`after ${call}`, machine);
        if (this.losesAnswers && got.statusCode < 300) throw new Error("The answer is lost");
        answer.writeHead(got.statusCode, got.headers).end(content);
      } catch {
        answer.destroy();
      }
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close().closeAllConnections());
    return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  }

  /** While the server is dead, so that an answer which is held dies with it. */
  losesAnswers = false;
}
