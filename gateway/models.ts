import type { ThinkingMode } from "./types.js";

/** Finds `claude-3-5-sonnet` and `claude-sonnet-4-5`. A date after the major version is no minor version. */
const VERSIONED_ID =
  /claude[-_ ](?:(haiku|sonnet|opus|fable|mythos)[-_ ])?(\d{1,2})(?!\d)(?:[-._](\d{1,2})(?![\da-z]))?/;
const BEFORE_CLAUDE_3 = /claude-(?:instant|v[12]\b)/;

type Version = readonly [major: number, minor: number];

/** The first version of each family that refuses a `tool_choice` of `any` or `tool`. */
const REFUSES_FORCED_TOOLS_FROM: Record<string, Version> = {
  opus: [5, 5],
  sonnet: [5, 5],
  fable: [5, 1],
  mythos: [5, 1],
};

export function thinkingModeOf(modelId: string): ThinkingMode {
  if (BEFORE_CLAUDE_3.test(modelId.toLowerCase())) return "none";
  const model = readId(modelId);
  if (!model || isAtLeast(model.version, [4, 7])) return "adaptive";
  return isAtLeast(model.version, [3, 7]) ? "budget" : "none";
}

export function acceptsForcedToolChoice(modelId: string): boolean {
  const model = readId(modelId);
  const refusesFrom = model && REFUSES_FORCED_TOOLS_FROM[model.family];
  return !(refusesFrom && isAtLeast(model.version, refusesFrom));
}

function readId(modelId: string): { family: string; version: Version } | undefined {
  const match = VERSIONED_ID.exec(modelId.toLowerCase());
  return match ? { family: match[1] ?? "", version: [Number(match[2]), Number(match[3] ?? 0)] } : undefined;
}

function isAtLeast([major, minor]: Version, [otherMajor, otherMinor]: Version): boolean {
  return major > otherMajor || (major === otherMajor && minor >= otherMinor);
}
