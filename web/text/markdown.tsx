import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { revealed } from "../ui/format.js";
import { Code } from "./code.js";
import { markText, showSource } from "./marks.js";

function Outward({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}

/** A message's headings are no part of the page's outline. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return (
    <p>
      <strong>{children}</strong>
    </p>
  );
}

const COMPONENTS: Components = {
  a: Outward,
  // Loading an image would tell its host who read the message, and could carry data out in its address.
  img: ({ src, alt }) => <Outward href={src}>[image{alt ? `: ${revealed(alt)}` : ""}]</Outward>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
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
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
};

export function Markdown({ text, mentions }: { text: string; mentions: readonly string[] }): ReactNode {
  return (
    <ReactMarkdown
      components={COMPONENTS}
      remarkPlugins={[[remarkGfm, { singleTilde: false }], showSource, remarkBreaks]}
      rehypePlugins={[[markText, mentions]]}
    >
      {text}
    </ReactMarkdown>
  );
}
