import { ActionIcon, Badge, Button, Group, Stack, Text, UnstyledButton } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ChevronDown, ChevronRight, Download, GitBranch, PackageX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { describeGaps } from "../../domain/bundle-notes.js";
import { isPatch } from "../../domain/patches/parse.js";
import type { Manifest } from "../../domain/schemas/bundles.js";
import { useChannels, useRead } from "../live/queries.js";
import { isRefusal } from "../live/query-client.js";
import { useSignedIn } from "../session/context.js";
import { Page, Section } from "../shell/page.js";
import { threadPath } from "../shell/paths.js";
import { Code } from "../text/code.js";
import { Diff } from "../text/diff.js";
import { Prose } from "../text/prose.js";
import { Command } from "../ui/command.js";
import { counted, revealed, size, Time } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";
import { Empty, Loaded } from "../ui/states.js";
import { Avatar, Name } from "../ui/who.js";

interface FileProps {
  bundleId: string;
  file: Manifest["files"][number];
  /** What the file stands for, in place of its path. */
  title?: ReactNode;
}

export const SHOWN_BYTES = 512 * 1024;

export function BundleView({ id }: { id: string }): ReactNode {
  const query = useRead(["bundle", id], (api) => api.bundle(id), { gcTime: 0 });
  const thread = query.data && (
    <Button component={Link} href={threadPath(query.data)} variant="default">
      Open the thread
    </Button>
  );
  return (
    <Page title="Bundle" actions={thread}>
      {isRefusal(query.error) && query.error.code === "not_found" ? (
        <Empty icon={PackageX} title="This bundle is not here">
          It was retracted, or is in a channel that you cannot read.
        </Empty>
      ) : (
        <Loaded query={query}>{(manifest) => <Parts {...manifest} />}</Loaded>
      )}
    </Page>
  );
}

function Parts(manifest: Manifest): ReactNode {
  const { id, git, files } = manifest;
  const commits = git?.commits ?? [];
  const titles = new Map<string, ReactNode>(
    commits.map(({ file, subject, author }) => [
      file,
      <>
        {revealed(subject)} <span className="muted">{revealed(author)}</span>
      </>,
    ]),
  );
  if (git?.uncommitted) titles.set(git.uncommitted, "Uncommitted changes");
  const changes = [...titles.keys()].flatMap((wanted) => files.find(({ path }) => path === wanted) ?? []);
  const others = files.filter(({ path }) => !titles.has(path));
  const command = changes.length > 0 ? `apply ${id}` : `get ${id} --out bundle-${id}`;
  // The machine's agent, as whom the command would read, may not be in that channel.
  const isPrivate = useChannels().data?.find(({ name }) => name === manifest.channel)?.private;
  const list = (title: string, some: typeof files): ReactNode =>
    some.length > 0 && (
      <Section title={title}>
        <div className="card rows">
          {some.map((file) => (
            <FileRow key={file.path} bundleId={id} file={file} title={titles.get(file.path)} />
          ))}
        </div>
      </Section>
    );
  return (
    <>
      <Summary {...manifest} />
      {files.length > 0 && (
        <Section title={changes.length > 0 ? "To take it into your checkout" : "To save its files"}>
          <Command text={`constellation bundle ${command}${isPrivate ? " --as-person" : ""}`} />
        </Section>
      )}
      {list(commits.length > 0 ? counted(commits.length, "commit") : "Changes", changes)}
      <Lines title="Left out or redacted" lines={describeGaps(manifest)} />
      {list(`${counted(others.length, "file")}, ${size(others.reduce((sum, { bytes }) => sum + bytes, 0))}`, others)}
    </>
  );
}

function Summary({ title, author, channel, createdAt, git, notes }: Manifest): ReactNode {
  const placeOf = usePlaceNames();
  const origin = [git?.branch, git?.commit?.slice(0, 12), git?.dirty && "uncommitted changes", git?.remote].filter(
    Boolean,
  );
  return (
    <Stack gap="sm" className="wraps">
      <Text component="h2" size="xl" fw={650} lh={1.3}>
        {revealed(title)}
      </Text>
      <Group gap="xs">
        <Avatar who={author} />
        <Name display={author.display} />
        <span className="muted">in {placeOf(channel)}</span>
        <Time at={createdAt} />
      </Group>
      {origin.length > 0 && (
        <Group gap="xs" wrap="nowrap" className="muted mono">
          <GitBranch /> {revealed(origin.join(" · "))}
        </Group>
      )}
      {notes && (
        <div>
          <Prose text={notes} />
        </div>
      )}
    </Stack>
  );
}

function Lines({ title, lines }: { title: string; lines: string[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <Section title={title}>
      <Text className="wraps mono" style={{ whiteSpace: "pre-line" }}>
        {lines.map(revealed).join("\n")}
      </Text>
    </Section>
  );
}

function FileRow({ bundleId, file, title }: FileProps): ReactNode {
  const { api } = useSignedIn();
  const [open, setOpen] = useState(false);
  const download = useMutation({ mutationFn: async () => save(file.path, await api.bundleFile(bundleId, file.path)) });
  const path = revealed(file.path);
  return (
    <div>
      <Group gap={0} wrap="nowrap" pr="xs">
        <UnstyledButton className="row grow" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? <ChevronDown /> : <ChevronRight />}
          <span className={title ? "grow" : "grow mono"}>{title ?? path}</span>
          {file.redacted && <Badge color="yellow">Redacted</Badge>}
          <span className="muted">{size(file.bytes)}</span>
        </UnstyledButton>
        <ActionIcon aria-label={`Download ${path}`} loading={download.isPending} onClick={() => download.mutate()}>
          <Download />
        </ActionIcon>
      </Group>
      {open && (
        <Stack gap={0} px="sm" pb="sm">
          {file.bytes > SHOWN_BYTES ? (
            <p className="muted">This file is too large to show. Download it.</p>
          ) : (
            <Contents bundleId={bundleId} file={file} title={title} />
          )}
          <span className="muted">SHA-256 {file.sha256}</span>
        </Stack>
      )}
    </div>
  );
}

export function Contents({
  bundleId,
  file: { path },
  title,
  filesOnly,
}: FileProps & { filesOnly?: boolean }): ReactNode {
  const query = useRead(["file", bundleId, path], (api) => api.bundleFile(bundleId, path), { gcTime: 0 });
  return (
    <Loaded query={query}>
      {(bytes) =>
        bytes.includes(0) ? (
          <p className="muted">This file cannot be shown as text. Download it.</p>
        ) : title || isPatch({ path, content: bytes }) ? (
          <Diff text={new TextDecoder().decode(bytes)} filesOnly={filesOnly} />
        ) : (
          <Code text={new TextDecoder().decode(bytes)} language={path.split(/[./]/).at(-1)?.toLowerCase()} />
        )
      }
    </Loaded>
  );
}

/** As plain bytes, so that the browser never opens someone's HTML or SVG under this origin. */
function save(path: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
