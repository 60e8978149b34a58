import { Bot, FileText, type LucideIcon, SquareTerminal, User, Wrench } from "lucide-react";
import type { Hit, ToolKind } from "../../api/types.gen";
import { openItem } from "../../state/thread";
import type { Choice } from "../../ui/Chooser";
import { formatAge } from "../../ui/format";
import "./search.css";

const toolIcons: Partial<Record<ToolKind, LucideIcon>> = { shell: SquareTerminal, read: FileText, edit: FileText };

/** A hit as a line of the palette. */
export function hitChoice({ thread, threadTitle, item, kind, tool, at, snippet }: Hit, text: string): Choice {
  return {
    key: `${thread}:${item}`,
    icon: tool ? (toolIcons[tool] ?? Wrench) : kind === "user" ? User : Bot,
    label: "",
    content: (
      <span className="snippet">
        {/* biome-ignore lint/suspicious/noArrayIndexKey: a span has no identity but its place */}
        {snippet.map((span, index) => (span.match ? <mark key={index}>{span.text}</mark> : span.text))}
      </span>
    ),
    note: (
      <span className="hit-place">
        <span className="truncate">{threadTitle}</span> {formatAge(Date.now() - at)}
      </span>
    ),
    choose: () => openItem(thread, item, text),
  };
}
