import { autoUpdate, computePosition, flip, offset, type Placement, shift, size } from "@floating-ui/dom";
import { type ReactNode, type Ref, useId, useLayoutEffect, useRef, useState } from "react";
import "./overlay.css";

/** What the button that opens a popover must be given. */
interface TriggerProps {
  ref: Ref<HTMLButtonElement>;
  popoverTarget: string;
  "aria-expanded": boolean;
  "aria-haspopup": "menu" | "dialog";
}

export interface PopoverProps {
  label: string;
  trigger: (props: TriggerProps) => ReactNode;
  placement?: Placement;
  kind?: "menu" | "dialog";
  /** Rendered only while the popover is open. */
  children: (close: () => void) => ReactNode;
}

const margin = { padding: 8 };
const middleware = [
  offset(6),
  flip(margin),
  shift(margin),
  size({
    ...margin,
    apply: ({ availableHeight, elements }) => elements.floating.style.setProperty("max-height", `${availableHeight}px`),
  }),
];

/** A panel beside its button. The browser closes it on Escape or a click elsewhere, and gives the focus back. */
export function Popover({ label, trigger, placement = "bottom-start", kind = "dialog", children }: PopoverProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    const [anchor, floating] = [button.current, panel.current];
    if (!open || !anchor || !floating) return;
    const focused = floating.querySelector<HTMLElement>("[aria-checked=true]:enabled");
    (focused ?? floating.querySelector<HTMLElement>("[role^=menuitem]:enabled") ?? floating).focus();
    return autoUpdate(anchor, floating, async () => {
      const { x, y } = await computePosition(anchor, floating, { placement, strategy: "fixed", middleware });
      Object.assign(floating.style, { left: `${x}px`, top: `${y}px` });
    });
  }, [open, placement]);

  return (
    <>
      {trigger({ ref: button, popoverTarget: id, "aria-expanded": open, "aria-haspopup": kind })}
      <div
        ref={panel}
        id={id}
        popover="auto"
        className="popover floating"
        tabIndex={-1}
        {...(open && { role: kind, "aria-label": label })}
        onToggle={(event) => event.target === panel.current && setOpen(event.newState === "open")}
      >
        {open && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}
