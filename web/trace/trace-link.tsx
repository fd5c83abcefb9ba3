import { Button } from "@mantine/core";
import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";

export function TraceLink({ url }: { url: string | null }): ReactNode {
  if (!url) return null;
  return (
    <Button
      component="a"
      href={url}
      target="_blank"
      rel="noreferrer"
      variant="default"
      flex="none"
      rightSection={<ExternalLink />}
    >
      Open in Temporal
    </Button>
  );
}
