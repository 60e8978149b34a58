import { Pin } from "lucide-react";
import { call } from "../../api/client";
import type { Item } from "../../api/types.gen";
import { IconButton } from "../../ui/Button";
import { toastError } from "../../ui/toast";
import { useFeed } from "../timeline/scope";
import "./switching.css";

/** Puts an item in every handoff. It stays in view while the item is pinned. */
export function PinButton({ item: { seq, pinned = false }, quiet = true }: { item: Item; quiet?: boolean }) {
  const thread = useFeed().id;
  return (
    <IconButton
      icon={Pin}
      size="small"
      label="Pin to every handoff"
      aria-pressed={pinned}
      className={quiet && !pinned ? "pin on-hover" : "pin"}
      onClick={() => call("item.pin", { thread, seq, pinned: !pinned }).catch(toastError)}
    />
  );
}
