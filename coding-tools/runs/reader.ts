import type { Adapter } from "./adapter.js";
import { Fields } from "./fields.js";
import { Lines } from "./lines.js";
import type { RunRequest } from "./request.js";
import type { LogEntry, RunResult, Usage } from "./results.js";
import { Transcript } from "./transcript.js";
import { type Exit, verdictOn } from "./verdict.js";

const LONGEST_LINE_MIB = 16;
// In characters.
const PLAIN_KEPT = 2 ** 20;
const PLAIN_IN_REASON = 2000;

/** Reads what a tool prints while it runs, in bounded memory. Nothing that it prints makes this throw. */
export class RunReader {
  private readonly run: Transcript;
  private readonly handlers: Map<string, (event: Fields) => void>;
  private readonly lines: Record<"stdout" | "stderr", Lines>;
  /** The end of what was no event. */
  private readonly plain = { stdout: "", stderr: "" };

  constructor(
    private readonly adapter: Adapter,
    private readonly request: Pick<RunRequest, "role" | "folder" | "commands">,
    onEntry: (entry: LogEntry) => void,
  ) {
    this.run = new Transcript(request, onEntry);
    this.handlers = new Map(Object.entries(adapter.events(this.run)));
    const linesTo = (onLine: (line: string) => void): Lines =>
      new Lines(LONGEST_LINE_MIB * 2 ** 20, onLine, () =>
        this.run.couldNotRead(`a line of over ${LONGEST_LINE_MIB} MiB`),
      );
    this.lines = {
      stdout: linesTo((line) => this.readEvent(line)),
      stderr: linesTo((line) => this.readPlain("stderr", line)),
    };
  }

  write(stream: "stdout" | "stderr", chunk: Buffer): void {
    this.lines[stream].write(chunk);
  }

  /** So far. Only Claude Code tells its tokens before the end, and none its cost. */
  get usage(): Usage {
    return Object.fromEntries(Object.entries(this.run.usage).filter(([, amount]) => amount !== undefined));
  }

  /** `exit` is the exit code, or the signal that ended it. */
  end(exit: Exit): RunResult {
    const { run, adapter, plain } = this;
    for (const lines of Object.values(this.lines)) lines.end();
    run.endMessage();
    const printed = lastLines(plain.stdout + plain.stderr, PLAIN_IN_REASON);
    const verdict = verdictOn(adapter, this.request.role, run, exit, printed);
    if (exit === 0 && !run.hasEnded) run.couldNotRead("how the run ended");
    else if (exit === 0 && run.usage.inputTokens === undefined && adapter.reportsTokens) run.couldNotRead("its tokens");
    const unread = [...run.unread];
    if (unread.length > 0) run.log(`Could not read in ${adapter.title}'s output: ${unread.join("; ")}.`);
    // A tool that was told to print plain text gives its answer so.
    const text = run.lastMessage || (run.hasEnded ? "" : plain.stdout.trim());
    return { ...verdict, ...this.usage, text, refusals: run.refusals, unread };
  }

  private readEvent(line: string): void {
    const event = objectIn(line);
    if (!event) {
      this.run.couldNotRead("a line that is no event");
      // One that was cut short could hold any file's contents.
      if (!line.startsWith("{")) this.readPlain("stdout", line);
      return;
    }
    const type = typeof event.type === "string" ? event.type : "";
    const handler = this.handlers.get(type);
    if (handler) handler(new Fields(event, type, (path) => this.run.couldNotRead(`the field ${path}`)));
    else this.run.couldNotRead(`events of the type "${type}"`);
  }

  private readPlain(stream: "stdout" | "stderr", line: string): void {
    this.run.note(line);
    const text = `${this.plain[stream]}${line}\n`;
    this.plain[stream] = text.length > 2 * PLAIN_KEPT ? lastLines(text, PLAIN_KEPT) : text;
  }
}

/** Whole lines only, since half a key would not be known for one. */
function lastLines(text: string, room: number): string {
  return text.length > room ? text.slice(text.indexOf("\n", text.length - room) + 1) : text;
}

function objectIn(line: string): { type?: unknown } | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
