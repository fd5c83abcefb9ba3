import { lazy, memo, type ReactNode, Suspense } from "react";
import { Boundary } from "../ui/boundary.js";
import { revealed } from "../ui/format.js";

const Highlighted = lazy(() => import("./highlight.js"));

// The time that a grammar takes can grow with the square of a line's length.
const HIGHLIGHTED = { characters: 50_000, lineLength: 1000 };

export const Code = memo(function Code({ text, language }: { text: string; language?: string }): ReactNode {
  const code = revealed(text);
  const affordable =
    code.length <= HIGHLIGHTED.characters && code.split("\n").every(({ length }) => length <= HIGHLIGHTED.lineLength);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which a keyboard must be able to do
    <pre className="code" tabIndex={0}>
      <code>
        {language && affordable ? (
          <Boundary fallback={code}>
            <Suspense fallback={code}>
              <Highlighted code={code} language={language} />
            </Suspense>
          </Boundary>
        ) : (
          code
        )}
      </code>
    </pre>
  );
});
