import { BellDot, Bot, ListChecks, MoonStar, Package, ScrollText, Search, Users } from "lucide-react";

export const PLACES = [
  { path: "/", label: "Needs me", icon: BellDot, daily: true },
  { path: "/jobs", label: "Jobs", icon: MoonStar, daily: true },
  { path: "/tasks", label: "Tasks", icon: ListChecks, daily: true },
  { path: "/search", label: "Search", icon: Search, daily: true },
  { path: "/bundles", label: "Bundles", icon: Package, daily: true },
  { path: "/agents", label: "Agents", icon: Bot, daily: false },
  { path: "/members", label: "Members", icon: Users, daily: false },
  { path: "/audit", label: "Audit trail", icon: ScrollText, daily: false },
];
