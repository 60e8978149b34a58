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
import { Suspense } from "react";
import { hrefOf, useApp, useProject } from "../../state/app";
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

export default function SettingsScreen({ page }: { page: string }) {
  const projects = useApp((app) => app.projects);
  const project = useProject(page);
  const shown =
    project ||
    [
      "agents",
      "models",
      "profiles",
      "memory",
      "tools",
      "mcp",
      "worktrees",
      "permissions",
      "budgets",
      "devices",
      "import",
    ].includes(page)
      ? page
      : "general";
  const link = (id: string, label: string, Icon: LucideIcon) => (
    <a key={id} className="sidebar-link" href={hrefOf({ settings: id })} aria-current={id === shown && "page"}>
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
            {link("general", "General", SlidersHorizontal)}
            {link("agents", "Agents", Bot)}
            {link("models", "Models", Box)}
            {link("profiles", "Profiles", FileCog)}
            {link("memory", "Memory", Brain)}
            {link("tools", "Tools", Wrench)}
            {link("mcp", "MCP servers", Plug)}
            {link("worktrees", "Worktrees", GitBranch)}
            {link("permissions", "Permissions", ShieldCheck)}
            {link("budgets", "Budgets", Gauge)}
            {link("devices", "Devices", Smartphone)}
            {link("import", "Import", Import)}
            {projects.length > 0 && <p className="sidebar-heading">Projects</p>}
            {projects.map(({ id, name }) => link(id, name, Folder))}
          </nav>
          <div className="settings-page">
            {project && <ProjectSettings key={project.id} project={project} />}
            {shown === "general" && <GeneralSettings />}
            <Suspense>{shown === "models" && <ModelSettings />}</Suspense>
            <Suspense>{shown === "profiles" && <ProfileSettings />}</Suspense>
            <Suspense>{shown === "memory" && <MemorySettings />}</Suspense>
            <Suspense>{shown === "tools" && <ToolSettings />}</Suspense>
            <Suspense>{shown === "mcp" && <McpSettings />}</Suspense>
            <Suspense>{shown === "worktrees" && <Leftovers />}</Suspense>
            <Suspense>{shown === "permissions" && <RuleSettings project="" />}</Suspense>
            <Suspense>{shown === "budgets" && <BudgetSettings />}</Suspense>
            <Suspense>{shown === "devices" && <DeviceSettings />}</Suspense>
            <Suspense>{shown === "import" && <ImportSettings />}</Suspense>
            {shown === "agents" && (
              <div className="vstack">
                <AgentList />
                <p className="dim">
                  Reins drives the agents on this machine with the sign-in that each already has. An agent's menu sets
                  its program's path, or adds it again for another account.
                </p>
              </div>
            )}
          </div>
        </div>
      </div>
    </>
  );
}
