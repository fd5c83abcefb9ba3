import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";

/** The start of a long list, and the button that shows more of it. */
export function useFirstFew<Item>(items: Item[], first: number, next = first): [Item[], ReactNode] {
  const [shown, setShown] = useState(first);
  const left = items.length - shown;
  const button = left > 0 && (
    <Button variant="default" mx="auto" onClick={() => setShown(shown + next)}>
      Show {left > next ? `${next} more of ${left.toLocaleString()}` : `${left} more`}
    </Button>
  );
  return [items.slice(0, shown), button];
}
