import { Inbox } from "lucide-react";
import { useRef, useState } from "react";
import { useOnline } from "../../api/client";
import type { OpenRequest } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { navigate, useApp } from "../../state/app";
import { Awaited } from "../../ui/Awaited";
import { formatKeys } from "../../ui/keys";
import { keys } from "../palette/keys";
import { Placeholder } from "../thread/Placeholder";
import { Entry } from "./Entry";
import { waitingThreads } from "./InboxLink";
import { useInboxKeys } from "./useInboxKeys";
import "./inbox.css";

const hints = {
  [`${keys.nextRequest} ${keys.previousRequest}`]: "move",
  [keys.acceptRequest]: "allow",
  [keys.refuseRequest]: "deny",
  [keys.pickAnswer]: "pick",
  [keys.openRequest]: "open the thread",
};

export default function InboxScreen() {
  const online = useOnline();
  const waiting = useApp((app) => JSON.stringify(waitingThreads(app)));
  const { data, problem, reload } = useQuery("inbox.list", {}, `${online} ${waiting}`);
  function body() {
    if (!data) return <Awaited problem={problem} onRetry={reload} offline="The inbox shows once the server is back." />;
    if (data.length > 0) return <Entries open={data} />;
    return (
      <Placeholder icon={Inbox} title="Nothing needs you">
        <p className="dim">Approvals, questions and plans from every thread gather here.</p>
      </Placeholder>
    );
  }
  return (
    <>
      <header className="view-header">
        <h1>Inbox</h1>
        <span className="dim" role="status">
          {data && data.length > 0 && `${data.length} waiting`}
        </span>
      </header>
      <div className="view-body inbox">
        <div className="column vstack">{body()}</div>
      </div>
    </>
  );
}

/** One request is open at a time. It stays so while others come and go, and the next takes its place. */
function Entries({ open }: { open: OpenRequest[] }) {
  const list = useRef<HTMLUListElement>(null);
  const [chosen, setChosen] = useState({ id: "", at: 0 });
  const found = open.findIndex(({ request }) => request.id === chosen.id);
  const at = found < 0 ? Math.min(chosen.at, open.length - 1) : found;
  const id = open[at]?.request.id ?? "";
  const [replaced, setReplaced] = useState(0);
  if (id !== chosen.id || at !== chosen.at) {
    setChosen({ id, at });
    if (id !== chosen.id && chosen.id) setReplaced(replaced + 1);
  }

  function choose(at: number) {
    const id = open[at]?.request.id;
    if (id) setChosen({ id, at });
  }
  useInboxKeys(list, replaced, {
    move: (step) => choose(at + step),
    openThread: () => navigate({ thread: open[at]?.thread.id }),
  });
  return (
    <>
      <ul ref={list} className="plain-list inbox-list" aria-label="Open requests">
        {open.map((entry, index) => (
          <Entry key={entry.request.id} {...entry} place={index} shown={index === at} onChoose={() => choose(index)} />
        ))}
      </ul>
      <p className="inbox-hints dim small">
        {Object.entries(hints).map(([chord, action]) => (
          <span key={chord}>
            <kbd>{formatKeys(chord)}</kbd> {action}
          </span>
        ))}
      </p>
    </>
  );
}
