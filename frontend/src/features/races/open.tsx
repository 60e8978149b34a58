import { Flag, Repeat } from "lucide-react";
import { Suspense } from "react";
import type { Settings, Thread } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { navigate } from "../../state/app";
import { Button } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";
import { useActions } from "../palette/actions";
import type { HeaderAction } from "../thread/headerActions";

const RaceDialog = lazy(() => import("./RaceDialog"));
const ReplayDialog = lazy(() => import("./ReplayDialog"));

/** Asks who is to race with the draft of a project's next thread. */
export function openRace(project: string, settings?: Settings) {
  showDialog((close) => (
    <Suspense>
      <RaceDialog project={project} settings={settings} onClose={close} />
    </Suspense>
  ));
}

/** Asks which of a project's threads to replay, and on whom. */
export function openReplay(project: string, thread?: Thread) {
  showDialog((close) => (
    <Suspense>
      <ReplayDialog project={project} thread={thread} onClose={close} />
    </Suspense>
  ));
}

export function RaceButton({ project, settings }: { project: string; settings: Settings }) {
  const open = () => openRace(project, settings);
  useActions([
    { label: "Race several agents…", icon: Flag, onSelect: open },
    { label: "Replay threads…", icon: Repeat, onSelect: () => openReplay(project) },
  ]);
  return (
    <Button variant="ghost" size="small" icon={Flag} onClick={open}>
      Race…
    </Button>
  );
}

/** Leads from an entrant's thread to its race. */
export function useRaceAction(thread: Thread | undefined): HeaderAction | false {
  const { data: race, loading } = useQuery("race.of", thread?.worktree && { thread: thread.id });
  return !!race && !loading && { label: "Show its race", icon: Flag, rank: 0, onSelect: () => navigate({ race }) };
}
