import { Badge, Stack, UnstyledButton } from "@mantine/core";
import { ChevronDown, ChevronRight } from "lucide-react";
import { Fragment, type ReactNode, useMemo, useState } from "react";
import { hunkLines, parseLines, type Section } from "../../domain/patches/parse.js";
import { pathsInPatch } from "../../domain/paths.js";
import { revealed } from "../ui/format.js";

/** The files past this many lines start closed. */
const LINES_OPEN = 1500;
const SIGNS = { added: "+", removed: "-", context: " " };

/** A patch, file by file, after its commit message if it has one and that is wanted. */
export function Diff({ text, filesOnly }: { text: string; filesOnly?: boolean }): ReactNode {
  const sections = useMemo(() => parseLines(text.split("\n")), [text]);
  let lines = 0;
  return (
    <Stack gap="xs" mb="xs">
      {[...sections.entries()].map(([index, section]) => {
        lines += section.hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0);
        return (
          <Fragment key={index}>
            {section.header.length + section.hunks.length > 0 && (
              <FileDiff {...section} startsOpen={lines <= LINES_OPEN} />
            )}
            {!(filesOnly && index === 0) && <Words lines={section.rest} />}
          </Fragment>
        );
      })}
    </Stack>
  );
}

/** What is no part of a change. Of a commit, that is its message: the headers before it are for git. */
function Words({ lines }: { lines: string[] }): ReactNode {
  const text = lines.join("\n");
  const words = /^commit [0-9a-f]{40}/.test(text) ? text.slice(text.indexOf("\n\n")).replace(/^ {4}/gm, "") : text;
  if (!words.trim()) return null;
  const isBinary = words.startsWith("GIT binary patch");
  return <div className="plain wraps muted">{isBinary ? "A binary change." : revealed(words.trim())}</div>;
}

function FileDiff({ header, hunks, startsOpen }: Section & { startsOpen: boolean }): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const count = (sign: string): number =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length;
  const name = revealed(pathsInPatch(header.join("\n")).join(" → "));
  const modes = header.filter((line) => /^(new|deleted)( file)? mode/.test(line));
  return (
    <div className="card rows">
      <UnstyledButton className="row" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? <ChevronDown /> : <ChevronRight />}
        <span className="grow mono">{name}</span>
        {modes.map((mode) => (
          <Badge key={mode} color="gray">
            {mode.replace(/ file mode.*/, "")}
          </Badge>
        ))}
        <Badge color="teal">+{count("+")}</Badge>
        <Badge color="red">−{count("-")}</Badge>
      </UnstyledButton>
      {open && hunks.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which a keyboard must be able to do
        <div className="diff" tabIndex={0}>
          <table aria-label={`Changes to ${name}`}>
            {hunks.map((hunk) => (
              <tbody key={hunk.range}>
                <tr data-part="range">
                  <td colSpan={3}>{revealed(hunk.range + hunk.heading)}</td>
                </tr>
                {[...hunkLines(hunk)].map(({ index, part, text, oldLine, newLine }) => (
                  <tr key={index} data-part={part}>
                    <td data-line={part === "added" ? "" : oldLine} />
                    <td data-line={part === "removed" ? "" : newLine} />
                    <td>{SIGNS[part] + revealed(text)}</td>
                  </tr>
                ))}
              </tbody>
            ))}
          </table>
        </div>
      )}
    </div>
  );
}
