import { Menu, UnstyledButton, useMantineColorScheme } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Check, ChevronsUpDown, Keyboard, LogOut, MessageSquareShare, Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useSessions, useSignedIn } from "../session/context.js";
import { SignOutDialog } from "../session/sign-out.js";
import { SlackDialog } from "../session/slack.js";
import logo from "../ui/logo.svg";
import { Avatar } from "../ui/who.js";

const SCHEMES = [
  { value: "auto", label: "As the system", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
] as const;

export function WorkspaceMenu(): ReactNode {
  const current = useSignedIn().workspace;
  const { data: sessions = [] } = useSessions();
  return (
    <Menu width="target">
      <Menu.Target>
        <UnstyledButton className="nav-item" data-strong mb={8}>
          <img src={logo} alt="Workspace" width={24} height={24} />
          <span className="grow clip">{current.name}</span>
          <ChevronsUpDown />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        {sessions.map(({ workspace, participant }) => (
          <Menu.Item
            key={workspace.id}
            component={Link}
            href={`~/w/${workspace.id}`}
            rightSection={workspace.id === current.id && <Check />}
          >
            <div className="clip">{workspace.name}</div>
            <div className="clip muted">as {participant.name}</div>
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Label>
          To add one, open its invite here, or run <code>constellation open --workspace NAME</code>.
        </Menu.Label>
      </Menu.Dropdown>
    </Menu>
  );
}

export function AccountMenu({ onShortcuts }: { onShortcuts(): void }): ReactNode {
  const { me } = useSignedIn();
  // Switching without transitions would add an inline style sheet.
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const [linking, slack] = useDisclosure();
  const [leaving, leave] = useDisclosure();
  return (
    <>
      <Menu width="target" position="top">
        <Menu.Target>
          <UnstyledButton className="nav-item">
            <Avatar who={me} />
            <span className="grow clip">
              {me.name} <span className="muted">{me.role}</span>
            </span>
            <ChevronsUpDown />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          {SCHEMES.map(({ value, label, icon: Icon }) => (
            <Menu.Item
              key={value}
              leftSection={<Icon />}
              rightSection={value === colorScheme && <Check />}
              onClick={() => setColorScheme(value)}
            >
              {label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item leftSection={<MessageSquareShare />} onClick={slack.open}>
            Slack
          </Menu.Item>
          <Menu.Item leftSection={<Keyboard />} onClick={onShortcuts}>
            Keyboard shortcuts
          </Menu.Item>
          <Menu.Item leftSection={<LogOut />} onClick={leave.open}>
            Sign out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {linking && <SlackDialog onClose={slack.close} />}
      {leaving && <SignOutDialog onClose={leave.close} />}
    </>
  );
}
