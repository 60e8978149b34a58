import { FileJson } from "lucide-react";
import type { Item } from "../../api/types.gen";
import { navigate } from "../../state/app";
import { IconButton } from "../../ui/Button";
import { useFeed } from "./scope";

/** Opens the request that the model answered with this item, where that is known. */
export function RequestButton({ item: { step }, className }: { item: Item; className?: string }) {
  const thread = useFeed().id;
  if (!step) return null;
  const show = () => navigate({ thread, tab: "context", step: String(step), show: "request" });
  return <IconButton icon={FileJson} label="Show the request" size="small" className={className} onClick={show} />;
}
