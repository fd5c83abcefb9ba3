import { Button } from "@mantine/core";
import { memo, type ReactNode, useRef, useState } from "react";
import { maskStrayFences } from "../../domain/fences.js";
import { keepingInPlace } from "../messages/keep-place.js";
import { Boundary } from "../ui/boundary.js";
import { revealed } from "../ui/format.js";
import { Markdown } from "./markdown.js";

const FOLDED = { characters: 2500, lines: 30 };
// Parsing can take the square of the number of these in one paragraph, and anyone may send 64 KiB of them.
const MARKUP = { characters: /[*_[\]>~`|]|[-+.)] /g, inOneParagraph: 1000, atLineStart: /^[ \t>*+\-\d.)]{100}/m };

interface ProseProps {
  text: string;
  mentions?: string[];
  startsUnfolded?: boolean;
}

/** What a participant wrote. Long text is folded. */
export const Prose = memo(function Prose({ text, mentions = [], startsUnfolded = false }: ProseProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const unfolded = chosen ?? startsUnfolded;
  const words = useRef<HTMLDivElement>(null);
  const start = text.slice(0, FOLDED.characters).split("\n", FOLDED.lines).join("\n");
  const folds = text.length > start.length * 1.2;
  const visible = (whole: string): string =>
    revealed(folds && !unfolded ? `${whole.slice(0, start.length).toWellFormed()}…` : whole);
  const shown = visible(text);
  const plain = <p className="plain">{shown}</p>;
  return (
    <>
      <div ref={words} className="prose">
        {isCostly(shown) ? (
          plain
        ) : (
          <Boundary key={shown.length} fallback={plain}>
            <Markdown text={shown} masked={visible(maskStrayFences(text))} mentions={mentions} />
          </Boundary>
        )}
      </div>
      {folds && (
        <Button
          variant="subtle"
          size="compact-xs"
          aria-expanded={unfolded}
          onClick={({ currentTarget }) =>
            // Unfolding keeps the start where it is, and folding the button.
            keepingInPlace(unfolded ? currentTarget : (words.current ?? currentTarget), () => setChosen(!unfolded))
          }
        >
          {unfolded ? "Show less" : "Show all"}
        </Button>
      )}
    </>
  );
});

function isCostly(text: string): boolean {
  const paragraphs = text.split("\n\n");
  return (
    MARKUP.atLineStart.test(text.replace(/^[-*]+$/gm, "")) ||
    paragraphs.some((paragraph) => (paragraph.match(MARKUP.characters)?.length ?? 0) > MARKUP.inOneParagraph)
  );
}
