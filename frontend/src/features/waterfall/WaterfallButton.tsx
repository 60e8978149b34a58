import { ChartNoAxesGantt } from "lucide-react";
import { lazy, Suspense } from "react";
import { IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { showDialog } from "../../ui/dialogs";
import { useFeed, useShorten } from "../timeline/scope";
import "./waterfall.css";

const WaterfallView = lazy(() => import("./WaterfallView"));

export function WaterfallButton({ turn }: { turn: number }) {
  const thread = useFeed().id;
  const shorten = useShorten();
  const show = () =>
    showDialog((close) => (
      <Dialog title="Where the time went" size="widest" onClose={close}>
        <Suspense>
          <WaterfallView thread={thread} turn={turn} shorten={shorten} onLeave={close} />
        </Suspense>
      </Dialog>
    ));
  return <IconButton icon={ChartNoAxesGantt} label="Where the time went" size="small" onClick={show} />;
}
