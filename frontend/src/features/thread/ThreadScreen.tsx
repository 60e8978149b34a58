import { ThreadDock } from "../dock/ThreadDock";

export function ThreadScreen({ id }: { id: string }) {
  return <ThreadDock id={id} />;
}
