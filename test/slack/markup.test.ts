import fc from "fast-check";
import { expect, test } from "vitest";
import { draw } from "../../bridges/slack/blocks.js";
import { FAILURE_CAUSES } from "../../domain/hosted/failures.js";
import { findMentions } from "../../domain/mentions.js";
import { wantedCards } from "../../domain/slack/cards.js";
import { escapeForSlack, typedInSlack } from "../../domain/slack/markup.js";
import { checkBlocks, controlsIn } from "../support/slack.js";

const SEEDED = { seed: 24, numRuns: 150 };
const texts = fc.string({
  unit: fc.constantFrom(..."<>&|!@\n a😀\u202e", "&lt;", "<!here>", "&".repeat(700), "\n".repeat(2000)),
});

test("escaping loses nothing", () => {
  fc.assert(
    fc.property(texts, (text) => typedInSlack(escapeForSlack(text)) === text),
    SEEDED,
  );
});

test.each([
  ["<https://example.com/?a=1&amp;b=2>", "https://example.com/?a=1&b=2"],
  ["<https://example.com|the docs>", "the docs (https://example.com)"],
  ["<mailto:a@example.com|a@example.com> <http://main.py|main.py>", "a@example.com main.py"],
  ["<#C1|general> <@U1> <!everyone>", "#general (U1 in Slack) (everyone in Slack)"],
])("%s was typed as %s, and mentions nobody here", (delivered, typed) => {
  expect(typedInSlack(delivered)).toBe(typed);
  expect(findMentions(typed)).toEqual([]);
});

test("any text gives blocks that Slack takes, with no link but ours", () => {
  const card = {
    kind: "task_failed",
    heading: "It failed.",
    actions: ["retry", "cancel"],
    channel: "a",
    messageId: "m",
  };
  fc.assert(
    fc.property(texts, texts, (text, aside) => {
      const subject = {
        message: { id: "m", text, channel: "a" },
        task: { id: "t", title: text.slice(0, 200) },
        repeatedIds: [],
      };
      const link = { workspaceId: "w", workspace: "<!channel>" };
      const { content } = draw({
        id: "c",
        card,
        link,
        origin: "https://example.com",
        isSettled: false,
        subject,
        aside,
      });
      checkBlocks(content.blocks);
      expect(controlsIn(content)).toEqual(["<https://example.com/w/w/m/m|Open in Constellation>"]);
    }),
    SEEDED,
  );
});

test("however an agent failed to answer, the card does not name its private channel", () => {
  const needsYou = FAILURE_CAUSES.map((cause) => {
    const notice = { reason: "turn_failed", cause, agent: "bot", channel: "merger", threadId: "t" };
    return { kind: "notice", id: cause, channel: "merger", notice };
  });
  const wanted = wantedCards({ needsYou }, { publicChannels: ["general"], reports: [] });
  expect(wanted.map(({ card }) => card.heading)).toEqual(
    FAILURE_CAUSES.map(() => expect.stringMatching(/^(?!.*merger)bot did not answer in a private channel/s)),
  );
});
