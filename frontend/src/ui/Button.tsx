import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import "./button.css";

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: "outline" | "primary" | "ghost" | "danger";
  size?: "normal" | "small";
  icon?: LucideIcon;
}

export function Button({ variant = "outline", size, icon: Icon, className = "", children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${className}`} data-variant={variant} data-size={size} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** The accessible name and the tooltip. */
  label: string;
  /** Words of the label to show beside the icon. */
  caption?: string;
}

export function IconButton({ label, caption, className = "", ...rest }: IconButtonProps) {
  const shape = caption ? "captioned-button" : "icon-button";
  return (
    <Button variant="ghost" className={`${shape} ${className}`} aria-label={label} title={label} {...rest}>
      {caption}
    </Button>
  );
}
