import { Clock, ShieldOff, X } from "lucide-react";
import { useStore } from "zustand";
import { useOnline } from "../../api/client";
import { Button, IconButton } from "../../ui/Button";
import { Kbd } from "../../ui/Kbd";
import { ProblemView } from "../../ui/ProblemView";
import type { OpenDraft } from "./draft";
import { focusComposer } from "./focus";
import type { Outbox } from "./outbox";
import type { ModeCycle } from "./useModeCycle";

export function DraftProblems({ draft }: { draft: OpenDraft }) {
  return useStore(draft.store, (state) => state.problems).map((problem) => (
    <ProblemView key={problem.message} problem={problem}>
      <IconButton icon={X} size="small" label="Dismiss" onClick={() => draft.dismiss(problem)} />
    </ProblemView>
  ));
}

/** The messages that wait for the server to come back. */
export function Unsent({ outbox }: { outbox: Outbox }) {
  const messages = useStore(outbox.store);
  if (useOnline()) return null;
  return messages.map((message) => (
    <div key={message.id} className="composer-notice" role="status">
      <Clock className="dim" />
      <span className="grow truncate">{message.text || message.attachments[0]?.name}</span>
      <span className="dim small">Sends on reconnect</span>
      {!message.handedOver && (
        <Button size="small" onClick={() => outbox.takeBack(message)}>
          Take back
        </Button>
      )}
    </div>
  ));
}

/** Shift-Tab has stepped to full access, which waits for a yes. */
export function FullAccessOffer({ cycle }: { cycle: ModeCycle }) {
  const then = (act: () => void) => () => {
    act();
    focusComposer();
  };
  return (
    <div className="composer-notice" role="status">
      <ShieldOff className="ask" />
      <span className="grow">Let the agent edit and run anything without asking?</span>
      <Button size="small" onClick={then(cycle.settle)}>
        Turn on <Kbd keys="Enter" />
      </Button>
      <Button size="small" onClick={then(cycle.cancel)}>
        Cancel <Kbd keys="Esc" />
      </Button>
    </div>
  );
}
