// Which of a job's queued commits to check next, and what follows from the answer.
//
// All are checked together. If that fails, the first half is, and what passes lands at once, until one commit is left.
// Its tree is the very one that failed, and it is checked again. It is blamed only when a later check has passed, so a
// machine that breaks at any moment blames nobody. Each bad commit among n costs at most log2(n) + 3 checks.

export interface Search<Item> {
  /** In the order in which they are stacked on the head. Together they have failed. */
  suspects: Item[];
  /** Each has failed twice with nothing else on the head. */
  accused: Item[];
  /** Whether a check has passed since the latest whole batch failed. */
  hasPassed: boolean;
  headFailures: number;
}

export interface Finding<Item> {
  search: Search<Item>;
  land: Item[];
  blame: Item[];
  /** The head itself fails, though it once passed: the machine is at fault. */
  isBroken: boolean;
}

/** One failure may be a flaky check's, so nothing follows from fewer than these on one tree. */
export const FAILURES_TO_BELIEVE = 2;

export const newSearch = <Item>(): Search<Item> => ({ suspects: [], accused: [], hasPassed: true, headFailures: 0 });

/**
 * What to put on the head for the next check: none for the head alone, or undefined if there is nothing to learn.
 * `waiting` is the queue without the accused, and is not read while there are suspects.
 */
export function nextCheck<Item>({ suspects, accused, hasPassed }: Search<Item>, waiting: Item[]): Item[] | undefined {
  if (suspects.length > 0) return suspects.slice(0, Math.max(1, Math.floor(suspects.length / 2)));
  if (accused.length > 0) return hasPassed ? waiting : [];
  return waiting.length > 0 ? waiting : undefined;
}

export function afterCheck<Item>(search: Search<Item>, checked: Item[], passed: boolean): Finding<Item> {
  const { suspects, accused } = search;
  const nothing = { land: [], blame: [], isBroken: false };
  if (passed) {
    return {
      ...nothing,
      search: { ...newSearch(), suspects: suspects.slice(checked.length) },
      land: checked,
      blame: accused,
    };
  }
  if (checked.length === 0) {
    const headFailures = search.headFailures + 1;
    if (headFailures === FAILURES_TO_BELIEVE) return { ...nothing, search: newSearch(), isBroken: true };
    return { ...nothing, search: { ...search, hasPassed: false, headFailures } };
  }
  if (suspects.length === 1)
    return { ...nothing, search: { ...search, suspects: [], accused: [...accused, ...checked] } };
  return { ...nothing, search: { ...search, suspects: checked, hasPassed: search.hasPassed && suspects.length > 0 } };
}

/** Forgets what no longer holds, because a commit has left the queue or the head has moved in some other way. */
export function afterChange<Item>(
  search: Search<Item>,
  isQueued: (item: Item) => boolean,
  headMoved: boolean,
): Search<Item> {
  if (headMoved) return newSearch();
  const { suspects, accused } = search;
  return { ...search, suspects: suspects.every(isQueued) ? suspects : [], accused: accused.filter(isQueued) };
}
