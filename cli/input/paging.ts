import { type Command, Option } from "commander";
import type { Paging } from "../../client/calls.js";
import { DEFAULT_PAGE_ITEMS, LIMITS } from "../../domain/limits.js";
import type { Page } from "../../domain/schemas/common.js";
import { advise } from "../output/print.js";
import { type CommonOptions, wholeNumber } from "./options.js";

export interface PagingOptions extends CommonOptions {
  limit?: number;
  all?: boolean;
  cursor?: string;
}

export function withPaging(command: Command): Command {
  return command
    .option("--limit <count>", `show at most this many (default: ${DEFAULT_PAGE_ITEMS})`, wholeNumber)
    .addOption(new Option("--all", "show every one").conflicts("limit"))
    .option("--cursor <next>", "go on where an earlier list stopped");
}

/** As many items as the options ask for, as one page. */
export async function readPages<Answer extends Page<unknown>>(
  options: PagingOptions,
  read: (page: Paging) => Promise<Answer>,
): Promise<Answer> {
  const wanted = options.all ? Number.POSITIVE_INFINITY : (options.limit ?? DEFAULT_PAGE_ITEMS);
  const items: unknown[] = [];
  for (let cursor = options.cursor; ; ) {
    const page = await read({ limit: Math.min(LIMITS.pageItems, wanted - items.length), cursor });
    items.push(...page.items);
    if (!page.next || items.length >= wanted) return { ...page, items };
    cursor = page.next;
  }
}

/** Says so when a list is empty or goes on. `things` is plural. */
export function adviseOnPage(options: CommonOptions, page: Page<unknown>, things: string): void {
  if (page.items.length === 0) advise(options, `No ${things}.`);
  else if (page.next)
    advise(options, `There are more ${things}. Add --all, or --cursor ${page.next} for the next ones.`);
}
