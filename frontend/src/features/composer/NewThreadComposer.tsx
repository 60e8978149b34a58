/** The composer of a thread that its first message creates. */
export function NewThreadComposer({ project }: { project: string }) {
  return <div key={project} />;
}
