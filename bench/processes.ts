import { readFileSync } from "node:fs";

// What a process and its children use, from Linux's /proc.

const MS_PER_TICK = 10;

/** Empty once the process has ended. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

function sumOverFamily(pid: number, amountOf: (member: number) => number): number {
  const children = read(pid, `task/${pid}/children`).split(" ").filter(Boolean).map(Number);
  return [pid, ...children].reduce((sum, member) => sum + amountOf(member), 0);
}

/** With that of children that have ended. */
export function processorMs(pid: number): number {
  return sumOverFamily(pid, (member) => {
    const ticks = read(member, "stat")
      .replace(/^.*\) /, "")
      .split(" ")
      .slice(11, 15);
    return ticks.reduce((sum, field) => sum + Number(field), 0) * MS_PER_TICK;
  });
}

/** Pages that several processes share count once. */
export function megabytes(pid: number): number {
  return sumOverFamily(pid, (member) => Number(/^Pss: +(\d+)/m.exec(read(member, "smaps_rollup"))?.[1] ?? 0) / 1024);
}
