import { ActionIcon, Group } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { ZoomIn, ZoomOut } from "lucide-react";
import { type CSSProperties, type KeyboardEvent, memo, type ReactNode, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import type { Job } from "../../domain/schemas/jobs.js";
import type { Task } from "../../domain/schemas/tasks.js";
import type { Timeline } from "../../domain/schemas/timeline.js";
import { duration } from "../../domain/wording.js";
import { useFirstFew } from "../ui/first-few.js";
import { CostChart } from "./cost-chart.js";
import { type Bar, type Lane, queueLane, timeOf, waitingLanes, workerLanes } from "./lanes.js";
import { type Scale, type Stretch, scaleOf } from "./scale.js";

interface TimelineProps {
  job: Job;
  timeline: Timeline;
  known: ReadonlyMap<string, Task>;
  onOpen(what: Bar["opens"]): void;
}

const WORKERS_AT_FIRST = 12;
const MOST_ZOOM = 64;
const PIXELS = { betweenTicks: 96, betweenMarks: 5, names: 120, forText: 56 };
const TICKS = {
  seconds: new Intl.DateTimeFormat(undefined, { timeStyle: "medium" }),
  minutes: new Intl.DateTimeFormat(undefined, { timeStyle: "short" }),
  days: new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric" }),
};
const LEGEND: [Bar["look"], string][] = [
  ["run", "Run"],
  ["aside", "Planning or review"],
  ["passed", "Check passed"],
  ["failed", "Failed"],
  ["stopped", "Stopped"],
  ["landed", "Landed"],
  ["conflict", "Conflict"],
  ["waiting", "Waiting"],
];

export function TimelineChart({ job, timeline, known, onOpen }: TimelineProps): ReactNode {
  const { ref: frame, width } = useElementSize<HTMLDivElement>();
  const [zoom, setZoom] = useState(1);
  const { createdAt, endedAt } = job;
  const { scale, workers, others } = useMemo(() => {
    const { runs, checks, now, isCut } = timeline;
    const work = [...runs, ...checks].map((one) => timeOf(one, now));
    const start = Date.parse((isCut && runs[0]?.startedAt) || createdAt);
    return {
      scale: scaleOf([start, Date.parse(endedAt ?? now)], work),
      workers: workerLanes(timeline, known),
      others: [queueLane(timeline, known), ...waitingLanes(timeline, known)],
    };
  }, [timeline, known, createdAt, endedAt]);
  const [shown, more] = useFirstFew(workers, WORKERS_AT_FIRST, 200);
  const pixels = Math.max(PIXELS.betweenTicks, (width - PIXELS.names) * zoom);
  const { times, stepMs } = scale.ticks(PIXELS.betweenTicks / pixels);
  const format = stepMs < 60_000 ? TICKS.seconds : stepMs < 6 * 3_600_000 ? TICKS.minutes : TICKS.days;
  const looks = new Set([...workers, ...others].flatMap(barsOf).map(({ look }) => look));

  /** What was in the middle stays there. */
  function zoomBy(factor: number): void {
    const box = frame.current;
    const middle = box ? (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth : 0;
    flushSync(() => setZoom(zoom * factor));
    box?.scrollTo({ left: middle * box.scrollWidth - box.clientWidth / 2 });
  }

  return (
    <section aria-label="Timeline">
      <div className="timeline-head">
        <h2>Timeline</h2>
        <ul className="legend muted" aria-hidden>
          {LEGEND.filter(([look]) => looks.has(look)).map(([look, label]) => (
            <li key={look}>
              <i data-look={look} /> {label}
            </li>
          ))}
          {others.some(({ queued }) => queued?.length) && (
            <li>
              <i className="queued" /> In line
            </li>
          )}
        </ul>
        <ActionIcon aria-label="Zoom out" disabled={zoom === 1} onClick={() => zoomBy(1 / 2)}>
          <ZoomOut />
        </ActionIcon>
        <ActionIcon aria-label="Zoom in" disabled={zoom === MOST_ZOOM} onClick={() => zoomBy(2)}>
          <ZoomIn />
        </ActionIcon>
      </div>
      <div
        ref={frame}
        className="card lanes"
        role="toolbar"
        aria-label="Runs, checks and waits. The arrow keys move between them."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and is the one stop for all its bars
        tabIndex={0}
        onKeyDown={moveFocus}
      >
        <div style={{ width: `${100 * zoom}%` }}>
          <div className="backdrop" aria-hidden>
            {timeline.waits
              .filter(({ kind }) => kind === "paused")
              .map((wait) => (
                <span key={wait.id} className="pause" style={placed(scale, timeOf(wait, timeline.now))}>
                  Paused
                </span>
              ))}
            {scale.folds.map((fold) => (
              <span key={fold[0]} className="folded" style={placed(scale, fold)}>
                {duration(fold[1] - fold[0])}
                <span className="wide-only"> idle</span>
              </span>
            ))}
            {times.map((ms) => (
              <span key={ms} className="tick" style={{ left: share(scale.at(ms)) }}>
                {isRoomAt(scale, ms, PIXELS.betweenTicks / 1.3 / pixels) && format.format(ms)}
              </span>
            ))}
          </div>
          {[...shown, ...others].map((lane) => (
            <LaneView key={lane.id} lane={lane} scale={scale} pixels={pixels} onOpen={onOpen} />
          ))}
          <CostChart job={job} timeline={timeline} scale={scale} />
        </div>
      </div>
      {more && (
        <Group gap="xs" justify="center">
          <span className="muted">
            These are {shown.length} of {workers.length} workers.
          </span>
          <div>{more}</div>
        </Group>
      )}
      {timeline.isCut && <span className="muted">The job's earliest runs, checks and waits are left out.</span>}
    </section>
  );
}

const barsOf = ({ bars, marks = [] }: Lane): Bar[] => [...bars, ...marks];
const share = (part: number): string => `${(100 * part).toFixed(3)}%`;

function placed({ at }: Scale, [from, to]: Stretch): CSSProperties {
  return { left: share(at(from)), width: share(at(to) - at(from)) };
}

/** Whether a label fits before the next fold, or the end. */
function isRoomAt({ at, folds }: Scale, ms: number, needed: number): boolean {
  const next = folds.find(([from]) => from >= ms)?.[0] ?? Number.POSITIVE_INFINITY;
  return at(next) - at(ms) >= needed;
}

interface LaneProps extends Pick<TimelineProps, "onOpen"> {
  lane: Lane;
  scale: Scale;
  pixels: number;
}

const LaneView = memo(function LaneView({ lane, scale, pixels, onOpen }: LaneProps): ReactNode {
  const { name, note, bars, marks = [], queued = [] } = lane;
  // Marks that would cover each other are drawn as one.
  const apart = new Map<string, Bar[]>();
  for (const mark of marks) {
    const place = `${mark.look} ${Math.round((scale.at(mark.time[0]) * pixels) / PIXELS.betweenMarks)}`;
    apart.set(place, [...(apart.get(place) ?? []), mark]);
  }
  const button = ({ id, look, time, isLive, text, describe, opens }: Bar, isMark: boolean, others = 0): ReactNode => {
    const words = others > 0 ? `${describe()}, and ${others} more` : describe();
    return (
      <button
        key={id}
        type="button"
        className={isMark ? "mark" : "span"}
        tabIndex={-1}
        data-look={look}
        data-live={isLive || undefined}
        style={isMark ? { left: share(scale.at(time[0])) } : placed(scale, time)}
        title={words}
        aria-label={words}
        onClick={() => onOpen(opens)}
      >
        {(scale.at(time[1]) - scale.at(time[0])) * pixels > PIXELS.forText && text}
      </button>
    );
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: these are no fields of a form
    <div className="lane" role="group" aria-label={name} data-queue={lane.queued && ""}>
      <span className="lane-name clip" title={note}>
        {name} <span className="muted">{note}</span>
      </span>
      <div className="track">
        {queued.map((time) => (
          <span key={time[0]} className="queued" style={placed(scale, time)} />
        ))}
        {bars.map((bar) => button(bar, false))}
        {[...apart.values()].map(([mark, ...others]) => mark && button(mark, true, others.length))}
      </div>
    </div>
  );
});

/** There are thousands of bars, so they are one stop for Tab. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const [across, down] =
    { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  if (across === undefined || down === undefined) return;
  event.preventDefault();
  const lanes = [...event.currentTarget.querySelectorAll(".track")]
    .map((track) => [...track.querySelectorAll("button")].sort((a, b) => a.offsetLeft - b.offsetLeft))
    .filter(({ length }) => length > 0);
  const from = event.target as HTMLButtonElement;
  const index = lanes.findIndex((buttons) => buttons.includes(from));
  const away = ({ offsetLeft }: HTMLElement): number => Math.abs(offsetLeft - from.offsetLeft);
  const lane = lanes[Math.max(0, index + down)] ?? [];
  if (index < 0) lanes[0]?.[0]?.focus();
  else (down ? lane.toSorted((a, b) => away(a) - away(b))[0] : lane[lane.indexOf(from) + across])?.focus();
}
