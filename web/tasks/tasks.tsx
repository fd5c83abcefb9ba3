import { Button, SegmentedControl, TextInput } from "@mantine/core";
import { ListChecks, Search } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import type { Task } from "../../domain/schemas/tasks.js";
import { useTasks } from "../live/use-tasks.js";
import { Page } from "../shell/page.js";
import { useRemembered } from "../shell/way-back.js";
import { ChannelFilter, Filter, useFilter } from "../ui/filters.js";
import { moment } from "../ui/format.js";
import { Empty, Loaded } from "../ui/states.js";
import { Board } from "./board.js";
import { Dependencies } from "./dependencies.js";
import { NewGrantDialog, NewTaskDialog } from "./dialogs.js";
import { Grants } from "./grants.js";

const ENDED = [
  { value: "24h", label: "Ended in 24 hours" },
  { value: "30d", label: "Ended in 30 days" },
];

export function Tasks(): ReactNode {
  const [channel] = useFilter("channel");
  const [ended = "7d"] = useFilter("ended");
  const [show = "board", setShow] = useFilter("show");
  const [typed, setTyped] = useRemembered("typed", "");
  const words = useDeferredValue(typed).trim().toLowerCase();
  const query = useTasks(ended);
  const [dialog, setDialog] = useState<"task" | "grant">();
  // What happened links here with its own start.
  const since =
    ended.includes(":") && Date.parse(ended) ? [{ value: ended, label: `Ended since ${moment(ended)}` }] : [];
  const making = { channel, onClose: () => setDialog(undefined) };

  const isWanted = (task: Task): boolean =>
    (!channel || task.channel === channel) &&
    `${task.id} ${task.title} ${task.holder?.display ?? ""} ${task.assignee?.display ?? ""}`
      .toLowerCase()
      .includes(words);
  const actions = (
    <>
      <Button variant="default" onClick={() => setDialog("grant")}>
        Give a grant
      </Button>
      <Button onClick={() => setDialog("task")}>New task</Button>
    </>
  );

  return (
    <Page title="Tasks" actions={actions} wide>
      <search className="filters">
        <SegmentedControl
          aria-label="Show"
          data={[
            { value: "board", label: "Board" },
            { value: "dependencies", label: "Dependencies" },
          ]}
          value={show}
          onChange={setShow}
        />
        <TextInput
          type="search"
          aria-label="Title or name"
          placeholder="Title or name"
          leftSection={<Search />}
          value={typed}
          onChange={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <ChannelFilter />
        <Filter name="ended" label="Ended tasks" any="Ended in 7 days" options={[...ENDED, ...since]} />
      </search>
      <Grants channel={channel} />
      <Loaded query={query}>
        {(all) => {
          const tasks = all.filter(isWanted);
          const known = new Map(all.map((task) => [task.id, task]));
          if (tasks.length > 0)
            return show === "board" ? <Board tasks={tasks} known={known} /> : <Dependencies tasks={tasks} all={all} />;
          return (
            <Empty icon={ListChecks} title={all.length > 0 ? "No task matches these filters" : "No tasks yet"}>
              A task is a message that one agent claims, works on and reports back about.
            </Empty>
          );
        }}
      </Loaded>
      {dialog === "task" && <NewTaskDialog {...making} tasks={query.data ?? []} />}
      {dialog === "grant" && <NewGrantDialog {...making} />}
    </Page>
  );
}
