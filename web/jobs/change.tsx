import { useInViewport } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { describeGaps } from "../../domain/bundle-notes.js";
import type { Manifest } from "../../domain/schemas/bundles.js";
import { useRead } from "../live/queries.js";
import { isRefusal } from "../live/query-client.js";
import { Command } from "../ui/command.js";
import { revealed } from "../ui/format.js";
import { Loaded } from "../ui/states.js";
import { Contents, SHOWN_BYTES } from "../views/bundle.js";

interface ChangeProps {
  bundleId: string | null;
  commit: string | null;
}

/** A commit's diff, from its bundle. It is read once it comes into view. */
export function Change(props: ChangeProps): ReactNode {
  const { ref, inViewport } = useInViewport();
  const [wasSeen, setSeen] = useState(false);
  if (inViewport && !wasSeen) setSeen(true);
  if (!props.bundleId) return <Missing {...props} />;
  return (
    <div ref={ref} className="change">
      {wasSeen ? <Bundled id={props.bundleId} commit={props.commit} /> : <div className="change-unseen" />}
    </div>
  );
}

function Bundled({ id, commit }: { id: string; commit: string | null }): ReactNode {
  const query = useRead(["bundle", id], (api) => api.bundle(id), { gcTime: 0 });
  if (isRefusal(query.error) && query.error.code === "not_found") return <Missing commit={commit} />;
  return <Loaded query={query}>{(manifest) => <Patches {...manifest} />}</Loaded>;
}

function Patches(manifest: Manifest): ReactNode {
  const { id, git, files, notes } = manifest;
  const patches = files.filter(({ path }) => git?.commits?.some(({ file }) => file === path));
  if (patches.length === 0 || patches.some(({ bytes }) => bytes > SHOWN_BYTES)) {
    return (
      <p className="muted">
        This change is too large to show here, or is no commit. <Link href={`/bundles/${id}`}>Open its bundle</Link>
      </p>
    );
  }
  return (
    <>
      {[notes ?? [], describeGaps(manifest)].flat().map((line) => (
        <p key={line} className="muted">
          {revealed(line)}
        </p>
      ))}
      {patches.map((file) => (
        <Contents key={file.path} bundleId={id} file={file} title="A commit" filesOnly />
      ))}
    </>
  );
}

function Missing({ commit }: Pick<ChangeProps, "commit">): ReactNode {
  return (
    <div className="change">
      <p className="muted">
        The server has no diff of this change: it holds a denied file or a credential, is too large, or was retracted.
        {commit && " Read it in the checkout where it was made:"}
      </p>
      {commit && <Command text={`git show ${commit}`} />}
    </div>
  );
}
