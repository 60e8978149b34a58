import type { ReactNode } from "react";

/** A titled card of settings. Its children are Rows. */
export function Group({ title, about, children }: { title: string; about?: string; children: ReactNode }) {
  return (
    <section className="vstack" aria-label={title}>
      <div>
        <h2>{title}</h2>
        {about && <p className="dim">{about}</p>}
      </div>
      <ul className="card rows">{children}</ul>
    </section>
  );
}

/** What a setting is, with its control beside it. */
export function Row({ label, about, children }: { label: ReactNode; about?: ReactNode; children?: ReactNode }) {
  return (
    <li className="settings-row">
      <div>
        <p>{label}</p>
        {about && <p className="dim small">{about}</p>}
      </div>
      {children}
    </li>
  );
}
