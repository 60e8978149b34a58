import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export function Placeholder({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="thread-placeholder">
      <Icon className="dim" size={22} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
