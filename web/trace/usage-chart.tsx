import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import type { AgentUsage } from "../../domain/schemas/hosted.js";

const DAYS = 30;
const DAY_MS = 86_400_000;

/** A hosted agent's tokens on each UTC day, against its budget. */
export function UsageChart({ usage, today }: { usage: AgentUsage; today: string }): ReactNode {
  const { dailyTokenBudget: budget, tokensToday } = usage;
  const days = Array.from({ length: DAYS }, (_, index) => {
    const day = new Date(Date.parse(today) - (DAYS - 1 - index) * DAY_MS).toISOString().slice(0, 10);
    return { day, tokens: usage.days.find((used) => used.day === day)?.tokens ?? 0 };
  });
  const busiest = Math.max(...days.map(({ tokens }) => tokens));
  const share = (tokens: number): string => `${(100 * tokens) / Math.max(budget, busiest, 1)}%`;
  return (
    <div className="usage-chart">
      <Group justify="space-between" gap="0 1rem" className="muted">
        <span>
          <b>{tokensToday.toLocaleString()}</b> tokens today
        </span>
        <span>budget {budget.toLocaleString()} a day</span>
      </Group>
      <div
        className="usage"
        role="img"
        aria-label={`Tokens a day for ${DAYS} days; at most ${busiest.toLocaleString()}`}
      >
        {days.map(({ day, tokens }) => (
          <div
            key={day}
            className="bar-of-day"
            title={`${day}: ${tokens.toLocaleString()} tokens`}
            data-spent={(tokens > 0 && tokens >= budget * 0.9) || undefined}
            style={{ height: share(tokens) }}
          />
        ))}
        <div className="budget" style={{ bottom: share(budget) }} />
      </div>
      <Group justify="space-between" className="muted">
        <span>{days[0]?.day}</span>
        <span>today (UTC)</span>
      </Group>
    </div>
  );
}
