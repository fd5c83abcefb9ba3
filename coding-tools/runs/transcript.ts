import { isAbsolute, relative } from "node:path";
import type { Fields } from "./fields.js";
import type { RunRequest } from "./request.js";
import type { LogEntry, Outcome, Refusal, Usage } from "./results.js";

export interface Failure {
  message: string;
  /** Left out if only the message can tell. */
  outcome?: Outcome;
  retryAt?: Date;
}

/** A call of one of the tool's own tools, or of an MCP server's. */
export type Call =
  | { kind: "command"; command: string }
  | { kind: "edit"; path: string; removed?: string; added?: string }
  | { kind: "other"; name: string; subject?: string };

const MOST_KEPT = 20;
const MOST_OPEN_CALLS = 1000;
const LONGEST_MESSAGE = 2 ** 20;
const LONGEST_NOTE = 300;
const COMMITS = /^git (?:add|commit)\b/;

/** What a run's stream has told so far, in the same terms for every tool. It passes the log on, and keeps none of it. */
export class Transcript {
  usage: Usage = {};
  lastMessage = "";
  /** Whether the tool has said that the run is over. */
  hasEnded = false;
  failure?: Failure;
  readonly refusals: Refusal[] = [];
  /** The last refusal, unless an edit or a command has run since. */
  stoppedBy?: Refusal;
  readonly unread = new Set<string>();
  private pieces = "";
  private readonly open = new Map<string, Call>();

  constructor(
    private readonly request: Pick<RunRequest, "folder" | "commands">,
    private readonly onEntry: (entry: LogEntry) => void,
  ) {}

  log(text: string | undefined, shows: string[] = []): void {
    this.endMessage();
    if (text?.trim()) this.onEntry({ text: text.trimEnd(), shows: shows.map((path) => this.shortened(path)) });
  }

  /** A line from outside the stream, which does not cut a message in two. */
  note(text: string): void {
    this.onEntry({ text, shows: [] });
  }

  say(text: string | undefined): void {
    this.log(text);
    if (text?.trim()) this.lastMessage = text.trim();
  }

  /** A piece of a message, which is logged whole. */
  sayMore(piece = ""): void {
    this.pieces += piece;
    if (this.pieces.length > LONGEST_MESSAGE) this.endMessage();
  }

  endMessage(): void {
    const message = this.pieces;
    this.pieces = "";
    if (message) this.say(message);
  }

  start(id: string, call: Call): void {
    if (this.open.has(id)) return;
    if (this.open.size >= MOST_OPEN_CALLS) this.open.clear();
    this.open.set(id, call.kind === "edit" ? { kind: "edit", path: call.path } : call);
    if (call.kind === "command") this.log(`$ ${call.command}`, pathsIn(call));
    else if (call.kind === "other") this.log(`> ${call.name} ${this.shortened(call.subject ?? "")}`);
    else {
      this.log(`> Edit ${this.shortened(call.path)}`);
      this.log(marked("- ", call.removed) + marked("+ ", call.added), [call.path]);
    }
    // What it said before a call was not its answer.
    this.lastMessage = "";
  }

  /** Only a command's output and an error are logged: what a search or a read gave could be from any file. */
  finish(id: string, output: string | undefined, hasFailed: boolean): void {
    const call = this.close(id);
    if (!call) return;
    if (call.kind === "command" || hasFailed) this.log(marked("  ", output), pathsIn(call));
    if (call.kind === "command" || (call.kind === "edit" && !hasFailed)) this.stoppedBy = undefined;
  }

  refuse(id: string, settingFor: (call: Call) => string, output?: string): void {
    const call = this.close(id);
    if (!call) return;
    this.log(marked("  ", output), pathsIn(call));
    this.refused(call, settingFor);
  }

  refused(call: Call, settingFor: (call: Call) => string): void {
    const refusal = { permission: this.permissionFor(call), setting: settingFor(call) };
    this.log(`Refused: ${refusal.permission}`);
    const isNew = !this.refusals.some(({ permission }) => permission === refusal.permission);
    if (isNew && this.refusals.length < MOST_KEPT) this.refusals.push(refusal);
    if (call.kind !== "command" || !this.isLeftToRunner(call.command)) this.stoppedBy = refusal;
  }

  /** The runner commits, and runs the set-up and the check. A model that was only kept from those has done its part. */
  private isLeftToRunner(command: string): boolean {
    const ours = Object.values(this.request.commands ?? {});
    return COMMITS.test(command) || ours.some((line) => line && command.startsWith(line.trim()));
  }

  couldNotRead(what: string): void {
    if (this.unread.size < MOST_KEPT) this.unread.add(what.slice(0, LONGEST_NOTE));
  }

  private close(id: string): Call | undefined {
    const call = this.open.get(id);
    this.open.delete(id);
    return call;
  }

  private permissionFor(call: Call): string {
    if (call.kind === "edit") return `edit ${this.shortened(call.path)}`;
    return call.kind === "other" ? `use ${call.name}` : `run \`${commandNames(call.command).join("; ")}\``;
  }

  private shortened(path: string): string {
    const inside = isAbsolute(path) && relative(this.request.folder, path);
    return inside && !inside.startsWith("../") ? inside : path;
  }
}

const SUBJECTS = ["file_path", "path", "dir_path", "pattern", "globPattern", "query", "url", "do", "description"];

/** What a call is about, by the names that tools give such an argument. */
export function subjectIn(input: Fields): string | undefined {
  return SUBJECTS.map((key) => input.at(key).value).find((value) => typeof value === "string");
}

/** The first words of each part of a command line. They are shown outside the log, so quoted text is left out. */
export function commandNames(command: string): string[] {
  const parts = (command.trim().split("\n", 1)[0] ?? "").replace(/"[^"]*"|'[^']*'/g, "''").split(/&&|[;|]/);
  const names = parts.map(
    (part) => /^(?:\w+=\S* +)*([\w./-]{1,100}(?: [a-z][a-z:-]{0,30}(?= |$))?)/.exec(part.trim())?.[1],
  );
  return [...new Set(names.filter((name) => name !== undefined))].slice(0, 5);
}

function pathsIn(call: Call): string[] {
  if (call.kind === "edit") return [call.path];
  const text = call.kind === "command" ? call.command : (call.subject ?? "");
  return [...new Set(text.split(/[\s'"`;|&<>()=:,]+/).filter(Boolean))];
}

function marked(mark: string, text: string | undefined): string {
  return text?.trim() ? `${mark}${text.trimEnd().replaceAll("\n", `\n${mark}`)}\n` : "";
}
