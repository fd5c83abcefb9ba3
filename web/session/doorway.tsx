import { Anchor, Group, Text } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { Command } from "../ui/command.js";
import logo from "../ui/logo.svg";
import { CompanyButton, useHasProvider } from "./company.js";

/** The frame of everything that is shown outside a workspace. */
export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useDocumentTitle(`${title} · Constellation`);
  return (
    <main className="doorway">
      <div className="card">
        <Group gap="xs">
          <img src={logo} alt="" width={28} height={28} />
          <Text fw={650}>Constellation</Text>
        </Group>
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

export function SignedOut({ hasOthers = false }: { hasOthers?: boolean }): ReactNode {
  const hasProvider = useHasProvider();
  const next = location.pathname.startsWith("/w/") ? location.pathname + location.search : "/";
  return (
    <Doorway title={hasOthers ? "Sign in to this workspace" : "Sign in"}>
      {hasProvider && <CompanyButton errand={{ next }}>Sign in with your company account</CompanyButton>}
      <p>{hasProvider ? "Or, on" : "There is no password. On"} a machine that is already connected, run:</p>
      <Command text="constellation open" />
      <p className="muted">
        No such machine? Ask an admin for a sign-in link, which they make under Members. New here? Ask them for an
        invite.
      </p>
      {hasOthers && (
        <Anchor component={Link} href="~/" size="sm">
          Go to a workspace you are signed in to
        </Anchor>
      )}
    </Doorway>
  );
}
