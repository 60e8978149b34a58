/** All that sits under a thread's timeline. */
export function ThreadDock({ id }: { id: string }) {
  return <div className="column dock" key={id} />;
}
