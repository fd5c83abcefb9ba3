import { Button } from "@mantine/core";
import { memo, type ReactNode, useRef, useState } from "react";
import { maskStrayFences } from "../../domain/fences.js";
import { keepingInPlace } from "../messages/keep-place.js";
import { Boundary } from "../ui/boundary.js";
import { revealed } from "../ui/format.js";
import { excerptOf, type Focus } from "./excerpt.js";
import { Markdown } from "./markdown.js";

// Parsing can take the square of the number of these in one paragraph, and anyone may send 64 KiB of them.
const MARKUP = { characters: /[*_[\]>~`|]|[-+.)] /g, inOneParagraph: 1000, atLineStart: /^[ \t>*+\-\d.)]{100}/m };

interface ProseProps {
  text: string;
  mentions?: string[];
  startsUnfolded?: boolean;
  focus?: Focus;
}

/** What a participant wrote. Long text is folded. */
export const Prose = memo(function Prose(props: ProseProps): ReactNode {
  const { text, mentions = [], startsUnfolded = false, focus = "start" } = props;
  const [chosen, setChosen] = useState<boolean>();
  const unfolded = chosen ?? startsUnfolded;
  const words = useRef<HTMLDivElement>(null);
  const excerpt = excerptOf(text, focus);
  const { from, to } = excerpt && !unfolded ? excerpt : { from: 0, to: text.length };
  const visible = (whole: string): string =>
    revealed(`${from > 0 ? "…" : ""}${whole.slice(from, to).toWellFormed()}${to < text.length ? "…" : ""}`);
  const shown = visible(text);
  const plain = <p className="plain">{shown}</p>;
  return (
    <>
      <div ref={words} className="prose">
        {/* A later part may begin inside a fence. */}
        {from > 0 || isCostly(shown) ? (
          plain
        ) : (
          <Boundary key={shown.length} fallback={plain}>
            <Markdown text={shown} masked={visible(maskStrayFences(text))} mentions={mentions} />
          </Boundary>
        )}
      </div>
      {excerpt && (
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
