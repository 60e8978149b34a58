import { Archive, CalendarClock, FolderPlus, History, House, Search, Settings, SquarePen } from "lucide-react";
import { useDeferredValue, useMemo } from "react";
import { hrefOf, useApp } from "../../state/app";
import { Kbd } from "../../ui/Kbd";
import { Logo } from "../../ui/Logo";
import { NotificationOffer } from "../alerts/NotificationOffer";
import { InboxLink } from "../inbox/InboxLink";
import { keys } from "../palette/keys";
import { openPalette } from "../palette/Palette";
import { openProject } from "../projects/pickFolder";
import { TodayLink } from "../usage/TodayLink";
import { newThread } from "../welcome/newThread";
import { ProjectSection, StatusSection } from "./SidebarSection";
import { sectionsOf } from "./sections";
import "./sidebar.css";

const firstProjects = 6;

export function Sidebar() {
  const settings = useApp((app) => !!app.route.settings);
  const archive = useApp((app) => app.route.view === "archive");
  const history = useApp((app) => app.route.view === "history");
  const schedules = useApp((app) => app.route.view === "schedules");
  const hasProjects = useApp((app) => app.projects.length > 0);
  return (
    <nav className="sidebar" aria-label="Threads">
      <div className="sidebar-brand hstack">
        <Logo size={20} />
        <b>Reins</b>
      </div>
      {hasProjects ? (
        <button type="button" className="sidebar-link" onClick={() => newThread()}>
          <SquarePen />
          <span className="grow">New thread</span>
          <Kbd keys={keys.newThread} />
        </button>
      ) : (
        <a className="sidebar-link" href={hrefOf({})}>
          <House />
          Welcome
        </a>
      )}
      <button type="button" className="sidebar-link" onClick={openPalette}>
        <Search />
        <span className="grow">Search</span>
        <Kbd keys={keys.palette} />
      </button>
      <InboxLink />
      <a className="sidebar-link" href={hrefOf({ view: "schedules" })} aria-current={schedules && "page"}>
        <CalendarClock />
        Schedules
      </a>
      <a className="sidebar-link" href={hrefOf({ view: "history" })} aria-current={history && "page"}>
        <History />
        Tool history
      </a>
      <div className="sidebar-sections">
        <Sections />
        <button type="button" className="sidebar-link sidebar-add" onClick={openProject}>
          <FolderPlus />
          Add project…
        </button>
      </div>
      <NotificationOffer />
      <TodayLink />
      <div className="sidebar-foot">
        <a className="sidebar-link" href={hrefOf({ settings: "general" })} aria-current={settings && "page"}>
          <Settings />
          Settings
        </a>
        <a className="sidebar-link" href={hrefOf({ view: "archive" })} aria-current={archive && "page"}>
          <Archive />
          Archive
        </a>
      </div>
    </nav>
  );
}

function Sections() {
  const threads = useApp((app) => app.threads);
  const projects = useApp((app) => app.projects);
  // Those below the fold do not hold up the first paint.
  const complete = useDeferredValue(true, projects.length <= firstProjects);
  const { waiting, working, pinned, resting } = useMemo(() => sectionsOf(Object.values(threads)), [threads]);
  return (
    <>
      <StatusSection name="Needs you" threads={waiting} />
      <StatusSection name="Working" threads={working} />
      <StatusSection name="Pinned" threads={pinned} />
      {projects.slice(0, complete ? undefined : firstProjects).map((project) => (
        <ProjectSection key={project.id} project={project} threads={resting.get(project.id) ?? []} />
      ))}
    </>
  );
}
