import type { LucideIcon } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { isTouch } from "../../ui/keys";

/** A button of a thread's header, or an entry of its menu where there is no room. */
export interface HeaderAction {
  label: string;
  /** The word beside the icon, where the header has room for those of all. */
  caption?: string;
  icon: LucideIcon;
  onSelect: () => void;
  keys?: string;
  expanded?: boolean;
  /** The lowest stay longest. Without one it is among the first to fold. */
  rank?: number;
}

/** What the project, the title and the menu keep for themselves, and what a branch adds to that. */
const namesWidth = 420;
const branchWidth = 150;
/** What a caption adds to its button, in buttons. */
const captionSize = 1.75;

/** Splits actions into those that fit in the header that gets the ref, and the rest. One always shows. */
export function useFolding(actions: HeaderAction[], branch: boolean) {
  const ref = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(Infinity);
  useLayoutEffect(() => {
    const header = ref.current;
    if (!header) return;
    const free = () => header.offsetWidth - namesWidth - (branch ? branchWidth : 0);
    const measure = () => setRoom(Math.max(1, Math.floor(free() / (isTouch() ? 48 : 38))));
    const observer = new ResizeObserver(measure);
    observer.observe(header);
    measure();
    return () => observer.disconnect();
  }, [branch]);
  const kept = actions.toSorted((a, b) => (a.rank ?? 9) - (b.rank ?? 9)).slice(0, room);
  return {
    ref,
    captioned: room >= actions.length + captionSize * actions.filter(({ caption }) => caption).length,
    shown: actions.filter((action) => kept.includes(action)),
    folded: actions.filter((action) => !kept.includes(action)),
  };
}
