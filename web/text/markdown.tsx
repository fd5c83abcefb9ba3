import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { maskStrayFences } from "../../domain/fences.js";
import { revealed } from "../ui/format.js";
import { keepAsWritten } from "./as-written.js";
import { Code } from "./code.js";
import { markText } from "./marks.js";

function Outward({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Outward,
  // Loading an image would tell its host who read the message, and could carry data out in its address.
  img: ({ src, alt }) => <Outward href={src}>[image{alt ? `: ${revealed(alt)}` : ""}]</Outward>,
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which a keyboard must be able to do
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  pre({ node }) {
    const [code] = node?.children ?? [];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    return (
      <Code text={text.replace(/\n$/, "")} language={/language-(.+)/.exec(String(code.properties.className))?.[1]} />
    );
  },
};

interface MarkdownProps {
  text: string;
  /** For a text that was cut: the same part of the whole one, masked. Its last fence may close past the cut. */
  masked?: string;
  mentions: readonly string[];
}

export function Markdown({ text, masked = maskStrayFences(text), mentions }: MarkdownProps): ReactNode {
  return (
    <ReactMarkdown
      components={COMPONENTS}
      remarkPlugins={[
        [remarkGfm, { singleTilde: false }],
        [keepAsWritten, text],
      ]}
      rehypePlugins={[[markText, mentions]]}
    >
      {masked}
    </ReactMarkdown>
  );
}
