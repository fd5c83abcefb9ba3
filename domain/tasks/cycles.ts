/** Some nodes that each wait for the next, and the last for the first. Nothing if there are none. */
export function findCycle<Node>(nodes: Iterable<Node>, waitsFor: (node: Node) => Iterable<Node>): Node[] | undefined {
  const cleared = new Set<Node>();
  for (const start of nodes) {
    // A stack of its own, since a chain can be as long as a job.
    const path: [Node, Iterator<Node>][] = [];
    const onPath = new Set<Node>();
    const enter = (node: Node): void => {
      if (cleared.has(node)) return;
      path.push([node, waitsFor(node)[Symbol.iterator]()]);
      onPath.add(node);
    };
    enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top[1].next();
      if (next.done) {
        cleared.add(top[0]);
        onPath.delete(top[0]);
        path.pop();
      } else if (onPath.has(next.value)) {
        return path.slice(path.findIndex(([node]) => node === next.value)).map(([node]) => node);
      } else enter(next.value);
    }
  }
  return undefined;
}
