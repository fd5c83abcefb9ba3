import { MoonStar } from "lucide-react";
import type { ReactNode } from "react";
import { usePages } from "../live/queries.js";
import { Page, Section } from "../shell/page.js";
import { Command } from "../ui/command.js";
import { Empty, Loaded, ShowMore } from "../ui/states.js";
import { JobCard } from "./summary.js";

export function Jobs(): ReactNode {
  const query = usePages(["job", "list"], (api, page) => api.jobs(page));
  const start = <Command text={`constellation job start "Your goal" --tool claude-code --check 'npm test'`} />;
  return (
    <Page title="Jobs">
      <Loaded query={query}>
        {({ pages }) => {
          const jobs = pages.flatMap(({ items }) => items);
          if (jobs.length === 0) {
            return (
              <Empty icon={MoonStar} title="No jobs yet" action={start}>
                A job turns a goal into one git branch that passes your check. Start one in your project's checkout:
              </Empty>
            );
          }
          return (
            <Section title="Newest first">
              {jobs.map((job) => (
                <JobCard key={job.id} job={job} />
              ))}
              <ShowMore query={query} />
            </Section>
          );
        }}
      </Loaded>
    </Page>
  );
}
