import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Child, type Command, childFailure, readLog, runningChild, startChild } from "./child.js";
import { messageOf, StackError } from "./error.js";
import { readNote, writePrivate } from "./files.js";
import type { StackOptions } from "./options.js";
import { choosePorts } from "./ports.js";
import { POLL_MS } from "./processes.js";

export interface RunningServer {
  pid: number;
  /** Shuts the server down and waits for it. Safe to call again, or after it has ended. */
  stop(): Promise<void>;
  /** Resolves when the server has ended, for whatever reason. Never rejects. */
  exited: Promise<void>;
}

interface ServerPlan {
  title: string;
  folder: string;
  /** The ports to try on a first start; undefined for any. */
  usualPorts: (number | undefined)[];
  /** Called before each attempt. */
  prepare(ports: number[]): Promise<Command>;
  /** Polled until true. A StackError ends the start; any other error means "not yet". */
  isReady(ports: number[], pid: number): Promise<boolean>;
  timeoutMs: number;
  /** What to do if it does not start. */
  advice: string;
}

/** Written when a server becomes ready, and kept so that the next one can take the same ports. */
interface ServerNote {
  pid: number;
  program: string;
  ports: number[];
}

const NOTE = "server.json";
const ATTEMPTS = 6;
// Temporal can panic over a port that it lost, without naming the cause.
const PORT_TAKEN = /address already in use|^panic: /im;
const SLOW_MS = 10_000;

/** Starts a server on free ports. A port can be lost between choosing and binding it, and then others are tried. */
export async function startServer(
  plan: ServerPlan,
  options: StackOptions,
): Promise<{ server: RunningServer; ports: number[] }> {
  const previous = (await readNote<ServerNote>(join(plan.folder, NOTE)))?.ports ?? [];
  const preferred = plan.usualPorts.map((usual, index) => previous[index] ?? usual);
  for (let attempt = 1; ; attempt++) {
    options.signal?.throwIfAborted();
    // The second attempt still prefers them, since the port lost may have been one of the server's internal ones.
    const ports = await choosePorts(attempt <= 2 ? preferred : preferred.map(() => undefined));
    const command = await plan.prepare(ports);
    const child = await startChild(command);
    try {
      if (await becomesReady(plan, child, ports, options)) {
        const note: ServerNote = { pid: child.pid, program: command.file, ports };
        await writePrivate(join(plan.folder, NOTE), JSON.stringify(note));
        return { server: { pid: child.pid, stop: child.stop, exited: child.exited }, ports };
      }
    } catch (error) {
      await child.stop();
      throw error;
    }
    if (attempt === ATTEMPTS || !PORT_TAKEN.test(await readLog(plan.folder))) {
      throw await childFailure(plan.folder, `${plan.title} ended as it started (${child.outcome()}). ${plan.advice}`);
    }
  }
}

export async function readyServer(folder: string): Promise<ServerNote | undefined> {
  const note = await readNote<ServerNote>(join(folder, NOTE));
  return note && note.pid === (await runningChild(folder))?.child.pid ? note : undefined;
}

async function becomesReady(plan: ServerPlan, child: Child, ports: number[], options: StackOptions): Promise<boolean> {
  const began = performance.now();
  let nextReport = SLOW_MS;
  let lastError = "";
  while (child.outcome() === undefined) {
    options.signal?.throwIfAborted();
    try {
      if (await plan.isReady(ports, child.pid)) return child.outcome() === undefined;
    } catch (error) {
      if (error instanceof StackError) throw error;
      lastError = ` (${messageOf(error)})`;
    }
    const waited = performance.now() - began;
    const seconds = Math.round(waited / 1000);
    if (waited > plan.timeoutMs) {
      throw await childFailure(
        plan.folder,
        `${plan.title} was not ready after ${seconds} s${lastError}. ${plan.advice}`,
      );
    }
    if (waited > nextReport) {
      options.report(`Still waiting for ${plan.title} (${seconds} s)`);
      nextReport += SLOW_MS;
    }
    await sleep(POLL_MS);
  }
  return false;
}
