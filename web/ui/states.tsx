import { Button, Skeleton, Stack, Text } from "@mantine/core";
import { CloudOff, type LucideIcon, SearchX, TriangleAlert } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { Pages } from "../live/queries.js";
import { isRefusal } from "../live/query-client.js";
import { explain } from "./explain.js";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <Icon className="state-icon" />
      <Text fw={650}>{title}</Text>
      <Text size="sm" c="dimmed">
        {children}
      </Text>
      {action}
    </div>
  );
}

export function Loading({ rows = 4 }: { rows?: number }): ReactNode {
  return (
    <Stack role="status" aria-label="Loading" p="lg" gap="lg" flex={1}>
      {[70, 90, 55, 80].slice(0, rows).map((width) => (
        <Skeleton key={width} height={14} width={`${width}%`} />
      ))}
    </Stack>
  );
}

export function Failed({ error, retry }: { error: Error; retry(): unknown }): ReactNode {
  const again = (
    <Button variant="default" onClick={() => retry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert" className="grow">
      <Empty icon={isRefusal(error) ? SearchX : CloudOff} title="This could not be loaded" action={again}>
        {explain(error)}
      </Empty>
    </div>
  );
}

export function Broken(): ReactNode {
  return (
    <Empty
      icon={TriangleAlert}
      title="The page hit an error"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      The server may have been updated since the page was opened.
    </Empty>
  );
}

interface Read<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch(): unknown;
}

/** What was read stays on screen when a later read fails, unless it is no longer there for this reader. */
export function Loaded<Data>({ query, children }: { query: Read<Data>; children(data: Data): ReactNode }): ReactNode {
  const isGone = isRefusal(query.error) && query.error.code === "not_found";
  if (query.data !== undefined && !isGone) return children(query.data);
  return query.error ? <Failed error={query.error} retry={query.refetch} /> : <Loading />;
}

interface PagedListProps<Item> {
  query: Pages<Item>;
  empty: ReactNode;
  children(item: Item): ReactNode;
}

export function PagedList<Item extends object>({ query, empty, children }: PagedListProps<Item>): ReactNode {
  return (
    <Loaded query={query}>
      {({ pages }) => {
        const items = pages.flatMap((page) => page.items);
        if (items.length === 0) return empty;
        return (
          <>
            <div className="card rows">
              {items.map((item, index) => (
                <Fragment key={"id" in item ? String(item.id) : index}>{children(item)}</Fragment>
              ))}
            </div>
            <ShowMore query={query} />
          </>
        );
      }}
    </Loaded>
  );
}

export function ShowMore<Item>({ query }: { query: Pages<Item> }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button variant="default" mx="auto" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      Show more
    </Button>
  );
}
