import { join, resolve } from "node:path";

export interface Location {
  home: string;
  /** Where missing programs are installed. Default: `<home>/programs`. */
  programsDir?: string;
}

export interface StackOptions extends Location {
  /** Receives progress, one line at a time. */
  report(line: string): void;
  /** Asked before anything is installed for the whole machine. */
  confirm(question: string): Promise<boolean>;
  /** Cancels a start: what it began is stopped, and it rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The data need not outlive a crash of the machine, as in a test, so no write waits for the disk. */
  disposable?: boolean;
}

export type ServerName = "postgres" | "temporal";

export function serverFolder({ home }: Location, name: ServerName): string {
  return resolve(home, name);
}

export function programsFolder({ home, programsDir }: Location): string {
  return resolve(programsDir ?? join(home, "programs"));
}
