import { ChartNoAxesGantt } from "lucide-react";
import { Suspense } from "react";
import { useThread } from "../../state/thread";
import { IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { showDialog } from "../../ui/dialogs";
import { lazy } from "../../ui/lazy";
import { useFeed, useShortenIn } from "../timeline/scope";
import "./waterfall.css";

const WaterfallView = lazy(() => import("./WaterfallView"));

export function showWaterfall(thread: string, turn: number) {
  showDialog((close) => <Waterfall thread={thread} turn={turn} onClose={close} />);
}

function Waterfall({ thread, turn, onClose }: { thread: string; turn: number; onClose: () => void }) {
  const shorten = useShortenIn(useThread(thread, (data) => data.thread?.workspace ?? ""));
  return (
    <Dialog title="Where the time went" size="widest" onClose={onClose}>
      <Suspense>
        <WaterfallView thread={thread} turn={turn} shorten={shorten} onLeave={onClose} />
      </Suspense>
    </Dialog>
  );
}

export function WaterfallButton({ turn }: { turn: number }) {
  const thread = useFeed().id;
  const show = () => showWaterfall(thread, turn);
  return <IconButton icon={ChartNoAxesGantt} label="Where the time went" size="small" onClick={show} />;
}
