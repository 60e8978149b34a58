import { Shield, ShieldOff } from "lucide-react";
import type { Sandbox } from "../../api/types.gen";
import { CodeText } from "../../ui/ProblemView";

const notes: Record<Sandbox, string> = {
  inside: "Sandboxed: no network, and writes only in the workspace, a temp folder and build caches.",
  outside: "Not sandboxed: it can change any file of yours and reach the network.",
  missing: "No sandbox works here, so it can change any file of yours and reach the network. `reins doctor` says why.",
};

/** What a command will be able to do once it is allowed. */
export function SandboxNote({ sandbox }: { sandbox: Sandbox }) {
  const inside = sandbox === "inside";
  return (
    <p className={inside ? "request-sandbox" : "request-sandbox ask"}>
      {inside ? <Shield /> : <ShieldOff />}
      <span>
        <CodeText text={notes[sandbox]} />
      </span>
    </p>
  );
}
