import { Button, type ButtonProps } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { InviteAcceptance } from "../../domain/schemas/access.js";
import { explain } from "../ui/explain.js";
import { PageClient } from "./page-client.js";

const ERRAND = "constellation.sign-in";

/** What the browser goes to the provider for. With nothing, it signs in. */
export interface Errand {
  invite?: InviteAcceptance;
  link?: true;
  /** Whose session links the account, or accepts the invite as the same person. */
  workspaceId?: string;
  /** The request of a machine, to be confirmed afterwards. */
  machine?: string;
  /** The path to come back to. */
  next?: string;
}

/** Undefined until it is known. */
export function useHasProvider(): boolean | undefined {
  const { data } = useQuery({ queryKey: ["provider"], queryFn: () => new PageClient().provider() });
  return data && data.issuer !== null;
}

/**
 * `anew` has the provider ask who it is, also if it knows. It does before an account is linked, or whichever one was left
 * signed in on this browser would become the person's.
 */
export async function visitProvider(errand: Errand, anew = Boolean(errand.link || errand.invite)): Promise<void> {
  const { url, secret } = await new PageClient().visitProvider(anew);
  sessionStorage.setItem(ERRAND, JSON.stringify({ errand, secret }));
  location.assign(url);
}

/** Once only, and only in the tab that left. */
export function takeErrand(): { errand: Errand; secret: string } | null {
  const kept = JSON.parse(sessionStorage.getItem(ERRAND) ?? "null");
  sessionStorage.removeItem(ERRAND);
  return kept;
}

export function CompanyButton({
  errand,
  anew,
  ...button
}: ButtonProps & { errand: Errand; anew?: boolean }): ReactNode {
  const visit = useMutation({ mutationFn: () => visitProvider(errand, anew), meta: { showsError: true } });
  return (
    <>
      <Button size="sm" loading={visit.isPending} onClick={() => visit.mutate()} {...button} />
      {visit.error && <p role="alert">{explain(visit.error)}</p>}
    </>
  );
}

/** A command line adds its request, and the handle that it was given, to an invite's code. */
export interface Fragment {
  code: string;
  machine?: string;
  handle?: string;
}

export function readFragment(fragment: string): Fragment {
  const [code = "", ...rest] = fragment.split("&");
  const added = new URLSearchParams(rest.join("&"));
  return { code, machine: added.get("machine") || undefined, handle: added.get("handle") || undefined };
}
