import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** A command and all that it starts. */
export interface Tree {
  /** For the command's environment. Its descendants are known by it, wherever they go. */
  mark: Record<string, string>;
  started(pid: number): void;
  /** SIGTERM, and SIGKILL a little later. Resolves once none of them is left. */
  end(): Promise<void>;
}

// With a name of its own, since a command may start another runner.
const VARIABLE = `STARTED_BY_CONSTELLATION_${randomBytes(6).toString("hex").toUpperCase()}`;
const MOST_DEATHS_IN_A_ROW = 3;

const trees = new Map<number, { pid: number; onEnded?: () => void }>();
let guard: { input: Socket; output: Socket } | undefined;
let newest = 0;
let deaths = 0;

/** Puts a tree under this process's guard, which also ends it if this process is killed. See guard-main.ts. */
export function newTree(): Tree {
  const tree = ++newest;
  let ended: Promise<void> | undefined;
  guard ??= startGuard();
  return {
    mark: { [VARIABLE]: String(tree) },
    started(pid) {
      trees.set(tree, { pid });
      guard?.output.ref();
      guard?.input.write(`start ${tree} ${pid}\n`);
    },
    end() {
      ended ??= new Promise((onEnded) => {
        const known = trees.get(tree);
        if (!known) return onEnded();
        known.onEnded = onEnded;
        if (guard) guard.input.write(`end ${tree}\n`);
        else endUnguarded(tree);
      });
      return ended;
    },
  };
}

function startGuard(): typeof guard {
  const script = fileURLToPath(import.meta.resolve("#package/dist/app/process-guard.js"));
  const child = spawn(process.execPath, [script, VARIABLE], {
    cwd: "/",
    env: {},
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  }).on("error", () => undefined);
  if (child.pid === undefined) return undefined;
  child.unref();
  const [input, output] = [child.stdin as Socket, child.stdout as Socket];
  input.on("error", () => undefined).unref();
  if (trees.size === 0) output.unref();
  output.on("close", replaceGuard);
  createInterface({ input: output })
    .on("error", () => undefined)
    .on("line", (tree) => {
      deaths = 0;
      forget(Number(tree));
    });
  for (const [tree, { pid, onEnded }] of trees) input.write(`start ${tree} ${pid}\n${onEnded ? `end ${tree}\n` : ""}`);
  return { input, output };
}

function replaceGuard(): void {
  guard = trees.size > 0 && ++deaths < MOST_DEATHS_IN_A_ROW ? startGuard() : undefined;
  if (!guard) for (const [tree, { onEnded }] of trees) if (onEnded) endUnguarded(tree);
}

/** On a machine that can start no more processes, ending a command is what helps, so that must not need one. */
function endUnguarded(tree: number): void {
  const pid = trees.get(tree)?.pid;
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // It has ended.
  }
  forget(tree);
}

function forget(tree: number): void {
  trees.get(tree)?.onEnded?.();
  trees.delete(tree);
  if (trees.size === 0) guard?.output.unref();
}
