import { useEffect, useState } from "react";

/** False until the caller has been painted once, so that what can wait does not hold up its first frame. */
export function usePainted(already = false): boolean {
  const [painted, setPainted] = useState(already);
  useEffect(() => {
    if (painted) return;
    const frame = requestAnimationFrame(() => setTimeout(() => setPainted(true)));
    return () => cancelAnimationFrame(frame);
  }, [painted]);
  return painted;
}
