import {
  Bot,
  Box,
  Brain,
  FileCog,
  Folder,
  Gauge,
  GitBranch,
  Import,
  type LucideIcon,
  Plug,
  ShieldCheck,
  SlidersHorizontal,
  Smartphone,
  Wrench,
} from "lucide-react";
import { type ReactNode, Suspense } from "react";
import { hrefOf, useApp } from "../../state/app";
import { lazy } from "../../ui/lazy";
import { AgentList } from "../agents/AgentList";
import { GeneralSettings } from "./GeneralSettings";
import { ProjectSettings } from "./ProjectSettings";

const ModelSettings = lazy(() => import("../models/ModelSettings"));
const ImportSettings = lazy(() => import("../imports/ImportSettings"));
const Leftovers = lazy(() => import("../worktrees/Leftovers"));
const RuleSettings = lazy(() => import("../rules/RuleSettings"));
const ProfileSettings = lazy(() => import("../tuning/ProfileSettings"));
const MemorySettings = lazy(() => import("../tuning/MemorySettings"));
const BudgetSettings = lazy(() => import("../budgets/BudgetSettings"));
const DeviceSettings = lazy(() => import("../devices/DeviceSettings"));
const ToolSettings = lazy(() => import("../tools/ToolSettings"));
const McpSettings = lazy(() => import("../mcp/McpSettings"));

interface Page {
  id: string;
  label: string;
  icon: LucideIcon;
  body: ReactNode;
}

const appPages: Page[] = [
  { id: "general", label: "General", icon: SlidersHorizontal, body: <GeneralSettings /> },
  { id: "agents", label: "Agents", icon: Bot, body: <AgentSettings /> },
  { id: "permissions", label: "Permissions", icon: ShieldCheck, body: <RuleSettings project="" /> },
  { id: "budgets", label: "Budgets", icon: Gauge, body: <BudgetSettings /> },
  { id: "worktrees", label: "Worktrees", icon: GitBranch, body: <Leftovers /> },
  { id: "devices", label: "Devices", icon: Smartphone, body: <DeviceSettings /> },
  { id: "import", label: "Import", icon: Import, body: <ImportSettings /> },
];

const builtInPages: Page[] = [
  { id: "models", label: "Models", icon: Box, body: <ModelSettings /> },
  { id: "profiles", label: "Profiles", icon: FileCog, body: <ProfileSettings /> },
  { id: "memory", label: "Memory", icon: Brain, body: <MemorySettings /> },
  { id: "tools", label: "Tools", icon: Wrench, body: <ToolSettings /> },
  { id: "mcp", label: "MCP servers", icon: Plug, body: <McpSettings /> },
];

export default function SettingsScreen({ page }: { page: string }) {
  const projectPages = useApp((app) => app.projects).map(
    (project): Page => ({
      id: project.id,
      label: project.name,
      icon: Folder,
      body: <ProjectSettings project={project} />,
    }),
  );
  const shown = [...appPages, ...builtInPages, ...projectPages].find(({ id }) => id === page) ?? appPages[0];
  const link = ({ id, label, icon: Icon }: Page) => (
    <a key={id} className="sidebar-link" href={hrefOf({ settings: id })} aria-current={id === shown?.id && "page"}>
      <Icon />
      <span className="truncate">{label}</span>
    </a>
  );
  return (
    <>
      <header className="view-header">
        <h1>Settings</h1>
      </header>
      <div className="view-body settings-body">
        <div className="settings">
          <nav aria-label="Settings">
            {appPages.map(link)}
            <p className="sidebar-heading">Built-in agent</p>
            {builtInPages.map(link)}
            {projectPages.length > 0 && <p className="sidebar-heading">Projects</p>}
            {projectPages.map(link)}
          </nav>
          <div className="settings-page">
            <Suspense key={shown?.id}>{shown?.body}</Suspense>
          </div>
        </div>
      </div>
    </>
  );
}

function AgentSettings() {
  return (
    <div className="vstack">
      <AgentList />
      <p className="dim">
        Reins drives the agents on this machine with the sign-in that each already has. An agent's menu sets its
        program's path, or adds it again for another account.
      </p>
    </div>
  );
}
