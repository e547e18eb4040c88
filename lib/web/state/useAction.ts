import { useRef, useState } from 'preact/hooks';
import { refusal } from './trouble.ts';

export type Run = (action: () => Promise<unknown>) => void;

/** Runs one request at a time, so that a double click asks once, and shows a refusal in the server's words. */
export function useAction(): [run: Run, busy: boolean] {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const run: Run = (action) => {
    if (running.current) return;
    setBusy((running.current = true));
    refusal.set(null);
    action()
      .catch((error: Error) => refusal.set(error.message))
      .finally(() => setBusy((running.current = false)));
  };
  return [run, busy];
}
