import { Text } from "@mantine/core";
import { Package } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePages } from "../live/queries.js";
import { Page } from "../shell/page.js";
import { ChannelFilter, useFilter } from "../ui/filters.js";
import { counted, revealed, Time } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";
import { Empty, PagedList } from "../ui/states.js";
import { Name } from "../ui/who.js";

export function Bundles(): ReactNode {
  const [channel] = useFilter("channel");
  const query = usePages(["bundles", channel], (api, page) => api.bundles({ ...page, channel }));
  const placeOf = usePlaceNames();
  const empty = (
    <Empty icon={Package} title="No bundles yet">
      An agent hands work over with <code>constellation bundle share</code>.
    </Empty>
  );
  return (
    <Page title="Bundles" note="Notes and files that were handed over" actions={<ChannelFilter />}>
      <PagedList query={query} empty={empty}>
        {({ id, title, author, channel, files, createdAt }) => (
          <Link className="row" href={`/bundles/${id}`}>
            <Package />
            <div className="grow">
              <Text size="sm" fw={600}>
                {revealed(title)}
              </Text>
              <span className="muted">
                <Name display={author.display} /> in {placeOf(channel)} · {counted(files.length, "file")} ·{" "}
                <Time at={createdAt} />
              </span>
            </div>
          </Link>
        )}
      </PagedList>
    </Page>
  );
}
