import { UnstyledButton } from "@mantine/core";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface FoldProps {
  heading: ReactNode;
  startsOpen?: boolean;
  /** Drawn, and so read, only while it is open. */
  children: ReactNode;
}

/** A row of a card that opens. */
export function Fold({ heading, startsOpen = false, children }: FoldProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div>
      <UnstyledButton className="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        {heading}
      </UnstyledButton>
      {isOpen && <div className="unfolded">{children}</div>}
    </div>
  );
}
