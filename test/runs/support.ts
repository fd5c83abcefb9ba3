import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { performRun, type RunOrder } from "../../runner/runs/perform.js";
import { temporaryFolder } from "../support/cli.js";

/** A machine on which runs are performed in this process. */
export function runPlace() {
  const [folder, home] = [temporaryFolder(), temporaryFolder()];
  const bin = join(home, "bin");
  mkdirSync(bin);
  vi.stubEnv("CONSTELLATION_HOME", home);
  const stop = new AbortController();
  onTestFinished(() => {
    stop.abort();
    vi.unstubAllEnvs();
  });
  const notes: string[] = [];
  const env = { HOME: home, PATH: [bin, "/usr/bin", "/bin"].join(delimiter) };
  const log = { note: (line: string) => void notes.push(line) };
  const base = { role: "work", folder, input: "Do it\n", env, timeoutSeconds: 200, signal: stop.signal, log } as const;
  return {
    ...{ folder, home, bin, env, notes, stop },
    run: (program: string | RunOrder["program"], more: Partial<RunOrder> = {}) =>
      performRun({ ...base, program: typeof program === "string" ? { exec: program } : program, ...more }),
    put: (name: string, text = "") => writeFileSync(join(folder, name), text),
    /** A stand-in for a coding tool. It notes its arguments and input, and prints these events. */
    install(name: string, events: object[], { exit = 0, before = "" } = {}) {
      writeFileSync(join(bin, `${name}.events`), events.map((event) => `${JSON.stringify(event)}\n`).join(""));
      const script = `case $1 in auth|login) exit;; esac\necho "$@" >> "$0.args"\ncat > "$0.input"\n${before}\ncat "$0.events"`;
      writeFileSync(join(bin, name), `#!/bin/sh\n${script}\nexit ${exit}\n`, { mode: 0o755 });
    },
  };
}

/** A shell command that waits for a file. */
export const until = (name: string) => `while [ ! -e ${name} ]; do sleep 0.05; done`;

export const claude = {
  runs: (id: string, command: string, content: string) => [
    { type: "assistant", message: { id, content: [{ type: "tool_use", id, name: "Bash", input: { command } }] } },
    { type: "user", message: { content: [{ type: "tool_result", tool_use_id: id, content }] } },
  ],
  ends: (result: string, costUsd: number, more = {}) => ({
    ...{ type: "result", subtype: "success", result, total_cost_usd: costUsd },
    ...{ usage: { input_tokens: 1000, output_tokens: 200 }, ...more },
  }),
  meetsLimit: (resetsAt: number) => [
    { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt } },
    { type: "result", subtype: "success", is_error: true, result: "Usage limit reached" },
  ],
};

export const codexSays = (text: string) => [
  { type: "item.completed", item: { id: "1", type: "agent_message", text } },
  { type: "turn.completed", usage: { input_tokens: 70, output_tokens: 7 } },
];
