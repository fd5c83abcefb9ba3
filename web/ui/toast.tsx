import { CloseButton } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import { useLocation } from "wouter";

const SHOWN_MS = 15_000;

let show: ((text: string) => void) | undefined;

/** Says what went wrong or needs a second look, for a while or until the reader moves on. */
export function toast(text: string): void {
  show?.(text);
}

/** It takes room of its own below the view, so that it covers nothing. */
export function Toast(): ReactNode {
  const [place] = useLocation();
  const [said, setSaid] = useState<{ text: string; place: string }>();
  if (said && said.place !== place) setSaid(undefined);
  useEffect(() => {
    show = (text) => setSaid({ text, place });
  }, [place]);
  useEffect(() => {
    const timer = said && setTimeout(() => setSaid(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [said]);
  if (!said) return null;
  return (
    <div className="strip wraps" data-warning role="alert">
      {said.text}
      <CloseButton size="sm" aria-label="Close" onClick={() => setSaid(undefined)} />
    </div>
  );
}
