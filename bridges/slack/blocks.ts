import { createHash } from "node:crypto";
import type { Button, KnownBlock, PlainTextElement } from "@slack/web-api";
import { startThatFits } from "../../domain/digest/text.js";
import { pageUrl } from "../../domain/page-links.js";
import { placeName } from "../../domain/places.js";
import { safeText } from "../../domain/safe-text.js";
import type { Action, Card } from "../../domain/slack/cards.js";
import { escapeForSlack } from "../../domain/slack/markup.js";
import type { CardState, Link, Subject } from "../../domain/slack/records.js";
import { taskCaption, taskName } from "../../domain/tasks/caption.js";
import type { SlackMessage } from "./payloads.js";
import type { Content } from "./web.js";

const SECTION_CHARACTERS = 3000;
const SECTIONS_QUOTED = 3;
const HOW_TO_READ = 'Read it in Constellation, or have such text sent here with "constellation slack private-text on".';

export interface Drawing extends CardState {
  content: Content;
}

export interface Scene {
  id: string;
  card: Card;
  link: Link;
  origin: string;
  isSettled: boolean;
  subject?: Subject;
  aside?: string;
  /** It is in a private channel, whose text this link does not take. */
  isVeiled?: boolean;
  /** Replaces the word on how it was settled. */
  closing?: string;
}

const BUTTONS: Record<Action, { label: string; style?: "primary" | "danger"; confirm?: string }> = {
  approve: { label: "Approve", style: "primary" },
  deny: { label: "Deny", style: "danger" },
  resume: { label: "Resume", style: "primary" },
  retry: { label: "Try again", style: "primary" },
  cancel: { label: "Cancel the task", confirm: "The tasks that depend on it stay blocked." },
  ask_again: { label: "Ask again", style: "primary" },
  dismiss: { label: "Dismiss" },
  go_on: { label: "Resume", style: "primary" },
  finish: { label: "Finish the job", confirm: "It ends with what has landed. Its other tasks are cancelled." },
};

/** A card as Slack is to show it. Others' words stand only in plain text blocks, and never in the notification. */
export function draw(scene: Scene): Drawing {
  const { id, card, link, origin, isSettled, subject } = scene;
  const { blocks: quoted, ids } = quotation(scene);
  const place = subject?.message && ids.length > 0 ? placeName(subject.message) : undefined;
  const url = pageUrl(origin, link.workspaceId, card.messageId ?? card.threadId);
  const own: KnownBlock[] = [
    ...(isSettled || card.kind === "question"
      ? [note(isSettled ? outcomeOf(scene) : "Reply in this thread to answer.")]
      : []),
    ...(!isSettled && card.actions.length > 0
      ? [{ type: "actions" as const, elements: card.actions.map((action) => button(id, card, action)) }]
      : []),
    {
      type: "context",
      elements: [
        plain([link.workspace, place].filter(Boolean).join(" · ")),
        { type: "mrkdwn", verbatim: true, text: `<${escapeForSlack(url)}|Open in Constellation>` },
      ],
    },
  ];
  const heading = plain(card.heading);
  const fingerprint = createHash("sha256")
    .update(JSON.stringify([heading, [...quoted, ...own]]))
    .digest("base64url");
  // By this id a post is found again whose answer was lost.
  const first: KnownBlock = { type: "section", block_id: `${id} ${fingerprint}`, text: heading };
  return {
    card,
    isSettled,
    fingerprint,
    quotedIds: [...new Set(ids)],
    content: {
      text: heading.text,
      blocks: [first, ...quoted, ...own],
      bareBlocks: [first, note("Slack refused its text. Read it in Constellation."), ...own],
    },
  };
}

export function isDrawingOf(id: string, { bot_id, blocks }: SlackMessage): boolean {
  return Boolean(bot_id && blocks?.[0]?.block_id?.startsWith(`${id} `));
}

function quotation({ card, link, subject, aside, isVeiled }: Scene): { blocks: KnownBlock[]; ids: string[] } {
  if (!subject) return { blocks: [], ids: [] };
  if (link.isSignedOut)
    return { blocks: [note("Your sign-in to Constellation has run out. Sign in there again.")], ids: [] };
  const { message, task, repeatedIds } = subject;
  const blocks = aside ? sections(aside, 1) : [];
  if (isVeiled) {
    const what = task && card.kind !== "report" ? taskName(task) : "This";
    return { blocks: [...blocks, note(`${what} is in a private channel. ${HOW_TO_READ}`)], ids: [] };
  }
  const ids: string[] = [];
  if (task && !task.isRetracted && card.kind !== "report") {
    blocks.unshift(...sections(taskCaption(task), 1));
    ids.push(task.textId);
  }
  if (message && !message.retractedAt && repeatedIds) {
    const text = card.kind === "report" ? bodyOfReport(message.text) : message.text;
    blocks.push({ type: "divider" }, ...sections(text, SECTIONS_QUOTED), { type: "divider" });
    ids.push(message.id, ...repeatedIds);
  } else if (card.messageId) {
    blocks.push(
      note(message ? "Its text was retracted, or repeats one that was." : "Its text is no longer there for you."),
    );
  }
  return { blocks, ids };
}

/** Its first line is the card's heading, and its own headings are Markdown. */
function bodyOfReport(text: string): string {
  return text.replace(/^Job \w+ is .*\n+/, "").replace(/^\*\*(.+)\*\*$/gm, "$1:");
}

function outcomeOf({ card, subject, closing }: Scene): string {
  if (closing) return closing;
  const { answer, task } = subject ?? {};
  if (answer && card.kind !== "notice") {
    const did = answer.verdict === "approved" ? "Approved" : answer.verdict === "denied" ? "Denied" : "Answered";
    return `${did} by ${answer.author.display}.`;
  }
  if (card.kind === "report") return card.actions.length > 0 ? "The job has moved on since." : "The job has ended.";
  if (task && card.kind.startsWith("task_")) return task.state === "cancelled" ? "Cancelled." : "It goes on.";
  return "This no longer needs you.";
}

function button(id: string, { bounds = {} }: Card, action: Action): Button {
  const { label, style, confirm } = BUTTONS[action];
  const raised = [
    bounds.budgetUsd && `$${bounds.budgetUsd}`,
    bounds.maxTokens && `${bounds.maxTokens.toLocaleString("en")} tokens`,
    bounds.maxTasks && `${bounds.maxTasks} tasks`,
  ].filter(Boolean);
  const text = plain(action === "go_on" && raised.length > 0 ? `${label}, up to ${raised.join(" and ")}` : label);
  const asks = confirm && {
    title: plain(`${label}?`),
    text: plain(confirm),
    confirm: plain(label),
    deny: plain("Go back"),
  };
  return { type: "button", action_id: action, value: id, text, style, confirm: asks || undefined };
}

function sections(whole: string, most: number): KnownBlock[] {
  const blocks: KnownBlock[] = [];
  let rest = safeText(whole.replaceAll("\r\n", "\n")).trim();
  while (rest !== "" && blocks.length < most) {
    const fitting = startThatFits(rest, SECTION_CHARACTERS, escapeForSlack);
    const lineEnd = fitting.length < rest.length ? fitting.lastIndexOf("\n") : -1;
    const text = lineEnd > fitting.length / 2 ? fitting.slice(0, lineEnd) : fitting;
    blocks.push({ type: "section", text: plain(text) });
    rest = rest.slice(text.length).replace(/^\s*\n/, "");
  }
  return rest === "" ? blocks : [...blocks, note("There is more. Read it in Constellation.")];
}

function note(text: string): KnownBlock {
  return { type: "context", elements: [plain(text)] };
}

function plain(text: string): PlainTextElement {
  return { type: "plain_text", emoji: false, text: escapeForSlack(text) };
}
