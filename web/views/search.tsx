import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search as SearchIcon, SearchX } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";
import { usePages } from "../live/queries.js";
import { MessageView } from "../messages/message.js";
import { Page } from "../shell/page.js";
import { messagePath } from "../shell/paths.js";
import { useFoundWords } from "../text/use-found-words.js";
import { ChannelFilter, ParticipantFilter, useFilter } from "../ui/filters.js";
import { Empty, PagedList } from "../ui/states.js";

export function Search(): ReactNode {
  const [q = "", setQ] = useFilter("q");
  const [typed, setTyped] = useState(q);
  const searchSoon = useDebouncedCallback(setQ, 250);
  useEffect(() => setTyped(q), [q]);
  return (
    <Page title="Search">
      <search className="filters">
        <TextInput
          className="main-filter"
          type="search"
          aria-label="Words to find"
          placeholder="Words to find"
          leftSection={<SearchIcon />}
          autoFocus={!q}
          value={typed}
          onChange={({ currentTarget: { value } }) => {
            setTyped(value);
            searchSoon(value);
          }}
        />
        <ChannelFilter />
        <ParticipantFilter name="from" label="Author" />
      </search>
      {q.trim() ? (
        <Results q={q} />
      ) : (
        <Empty icon={SearchIcon} title="Search every channel">
          It finds the messages that hold all of your words, newest first.
        </Empty>
      )}
    </Page>
  );
}

function Results({ q }: { q: string }): ReactNode {
  const [channel] = useFilter("channel");
  const [from] = useFilter("from");
  const query = usePages(["search", q, channel, from], (api, page) => api.search({ ...page, q, channel, from }));
  const empty = (
    <Empty icon={SearchX} title="No message holds all of these words">
      Words are matched whole. Try fewer, or lift a filter.
    </Empty>
  );
  const [, navigate] = useLocation();
  const results = useRef<HTMLElement>(null);
  useFoundWords(results, "article", q);
  return (
    <section ref={results} aria-label="Results">
      <PagedList query={query} empty={empty}>
        {(message) => (
          <MessageView
            message={message}
            quoted
            foundBy={q}
            data-opens
            onClick={(event) => isOnText(event) && navigate(messagePath(message, q))}
          />
        )}
      </PagedList>
    </section>
  );
}

/** Neither on a control or in its dialog, nor the end of a selection. */
function isOnText({ target, currentTarget }: MouseEvent): boolean {
  const element = target as Element;
  return currentTarget.contains(element) && !element.closest("a, button") && getSelection()?.isCollapsed !== false;
}
