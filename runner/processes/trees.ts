import type { ProcessRow } from "./table.js";

/**
 * Works out which processes belong to each tree: a command and all that it started, known by a number. A process can
 * lose its parent, leave its group or clear its environment, so any one of these ties is enough, and is remembered.
 */
export class ProcessTrees {
  private byProcess = new Map<string, number>();
  private readonly byGroup = new Map<number, number>();
  /** A table that was being read when these were added may not show them. */
  private readonly newGroups = new Set<number>();

  /** `pid` leads a group of its own. */
  add(tree: number, pid: number): void {
    this.byGroup.set(pid, tree);
    this.newGroups.add(pid);
  }

  /** The ids in each tree, parents before their children. */
  sort(rows: ProcessRow[]): Map<number, number[]> {
    const byId = new Map(rows.map((row) => [row.pid, row]));
    const found = new Map<number, number | undefined>();
    const members = new Map<number, number[]>();
    const byProcess = new Map<string, number>();

    const treeOf = (row: ProcessRow | undefined): number | undefined => {
      if (!row || found.has(row.pid)) return row && found.get(row.pid);
      found.set(row.pid, undefined);
      const name = `${row.pid} ${row.started}`;
      const inherited = treeOf(byId.get(row.parent)) ?? treeOf(byId.get(row.group));
      const tree = row.mark ?? this.byProcess.get(name) ?? this.byGroup.get(row.group) ?? inherited;
      if (tree === undefined) return undefined;
      found.set(row.pid, tree);
      byProcess.set(name, tree);
      // Only a group that one of the tree's own made: a server may start a process with its caller's environment.
      if (row.group === row.pid) this.byGroup.set(row.pid, tree);
      members.get(tree)?.push(row.pid) ?? members.set(tree, [row.pid]);
      return tree;
    };
    for (const row of rows) treeOf(row);

    // The id of an empty group may be given to a stranger.
    const inUse = new Set([...this.newGroups, ...rows.map(({ group }) => group)]);
    for (const group of this.byGroup.keys()) if (!inUse.has(group)) this.byGroup.delete(group);
    this.newGroups.clear();
    this.byProcess = byProcess;
    return members;
  }
}
