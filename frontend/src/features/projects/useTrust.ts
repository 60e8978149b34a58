import { useEffect } from "react";
import { useOnline } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { useApp, useProject } from "../../state/app";

/** A project's trust, read again whenever its files may have changed: after a turn, and on coming back to the window. */
export function useTrust(project: string) {
  const { trustedHash, path } = useProject(project) ?? {};
  const status = useApp(({ threads, route }) => threads[route.thread ?? ""]?.status);
  const query = useQuery("project.trust", { project }, `${trustedHash} ${path} ${status} ${useOnline()}`);
  useEffect(() => {
    addEventListener("focus", query.reload);
    return () => removeEventListener("focus", query.reload);
  }, [query.reload]);
  return query;
}
