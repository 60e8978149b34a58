/** Reads what `keep` put in this browser's storage. */
export function kept<T>(key: string): T | undefined {
  return JSON.parse(localStorage.getItem(`reins.${key}`) ?? "null") ?? undefined;
}

/** Holds a value across reloads, or lets go of it if undefined. */
export function keep(key: string, value: unknown) {
  localStorage.removeItem(`reins.${key}`);
  try {
    if (value !== undefined) localStorage.setItem(`reins.${key}`, JSON.stringify(value));
  } catch {
    // It is too large for the browser; the server takes it all the same.
  }
}
