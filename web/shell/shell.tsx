import { Drawer, Loader } from "@mantine/core";
import { useDisclosure, useHotkeys } from "@mantine/hooks";
import { Compass } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Route, Switch, useLocation, useRoute } from "wouter";
import { normalizeName } from "../../domain/names.js";
import type { Marks } from "../../domain/schemas/page.js";
import { JobView } from "../jobs/job.js";
import { Jobs } from "../jobs/jobs.js";
import { useChannels } from "../live/queries.js";
import { usePulse } from "../live/use-pulse.js";
import { AllUnsent } from "../messages/all-unsent.js";
import { Tasks } from "../tasks/tasks.js";
import { isClosedToMe } from "../ui/place.js";
import { Empty } from "../ui/states.js";
import { dropRepeatedClick } from "../ui/steady.js";
import { Toast } from "../ui/toast.js";
import { Agents } from "../views/agents.js";
import { Audit } from "../views/audit.js";
import { BundleView } from "../views/bundle.js";
import { Bundles } from "../views/bundles.js";
import { ChannelView } from "../views/channel.js";
import { Digest } from "../views/digest.js";
import { Members } from "../views/members.js";
import { Search } from "../views/search.js";
import { ToMessage } from "../views/thread.js";
import { JumpDialog, ShortcutsDialog } from "./keyboard.js";
import { OpenMenuContext, Page } from "./page.js";
import { Sidebar } from "./sidebar.js";

export function Shell({ start }: { start: Marks }): ReactNode {
  const [, navigate] = useLocation();
  const [, place] = useRoute("/c/:channel/:thread?");
  const channelName = place ? normalizeName(place.channel) : undefined;
  const channel = useChannels().data?.find(({ name }) => name === channelName);
  const connected = usePulse(start, channel && !isClosedToMe(channel) ? channel.name : undefined);
  const main = useRef<HTMLElement>(null);
  const [menuIsOpen, menu] = useDisclosure();
  const [jumping, jump] = useDisclosure();
  const [helping, help] = useDisclosure();
  useHotkeys([["mod+K", jump.open]], []);
  useHotkeys([
    ["/", () => navigate("/search")],
    ["shift+?", help.open],
  ]);
  const sidebar = <Sidebar onNavigate={menu.close} onShortcuts={help.open} />;

  return (
    <div className="shell" onClickCapture={dropRepeatedClick}>
      <button type="button" className="skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      {sidebar}
      <Drawer.Root opened={menuIsOpen} onClose={menu.close} size={288} lockScroll={false}>
        <Drawer.Overlay />
        <Drawer.Content aria-label="Menu">{sidebar}</Drawer.Content>
      </Drawer.Root>
      <main ref={main} tabIndex={-1}>
        <OpenMenuContext value={menu.open}>
          <div className="panes">
            <Switch>
              <Route path="/" component={Digest} />
              <Route path="/jobs" component={Jobs} />
              <Route path="/jobs/:id/:task?">{({ id, task }) => <JobView key={id} id={id} taskId={task} />}</Route>
              <Route path="/tasks" component={Tasks} />
              <Route path="/m/:id">{({ id }) => <ToMessage id={id} />}</Route>
              <Route path="/c/:channel/:thread?">
                {({ thread }) => <ChannelView key={channelName} name={channelName ?? ""} threadId={thread} />}
              </Route>
              <Route path="/search" component={Search} />
              <Route path="/bundles" component={Bundles} />
              <Route path="/bundles/:id">{({ id }) => <BundleView key={id} id={id} />}</Route>
              <Route path="/agents" component={Agents} />
              <Route path="/members" component={Members} />
              <Route path="/audit" component={Audit} />
              <Page title="Not found">
                <Empty icon={Compass} title="There is no page at this address" />
              </Page>
            </Switch>
          </div>
        </OpenMenuContext>
        {/* These come and go by themselves. Above the view, they would move all of it. */}
        {!connected && (
          <div className="strip" data-warning role="status">
            <Loader size={12} color="currentColor" /> Reconnecting. What is sent to you meanwhile waits in your inbox.
          </div>
        )}
        <Toast />
        <AllUnsent connected={connected} />
      </main>
      {jumping && <JumpDialog onClose={jump.close} />}
      {helping && <ShortcutsDialog onClose={help.close} />}
    </div>
  );
}
