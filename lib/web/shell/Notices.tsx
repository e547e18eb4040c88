import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { offline, refusal } from '../state/trouble.ts';
import { Icon } from '../ui/Icon.tsx';

/** Both live regions are always there, because a screen reader announces only what changes inside one. */
export function Notices(): VNode {
  const unreachable = useStore(offline);
  const connected = useNetwork();
  const reason = useStore(refusal);
  useEffect(() => route.subscribe(() => refusal.set(null)), []);

  return (
    <div class="notices">
      <div role="status">
        {(unreachable || !connected) && <p class="notice">You are offline. Play resumes when the connection does.</p>}
      </div>
      <div role="alert">
        {reason && (
          <p class="notice refusal">
            {reason}
            <button class="icon-button" aria-label="Dismiss" onClick={() => refusal.set(null)}>
              <Icon name="cross" />
            </button>
          </p>
        )}
      </div>
    </div>
  );
}

/** The browser knows of a lost network at once, long before a quiet socket does. */
function useNetwork(): boolean {
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('online', () => setConnected(true), { signal: listening.signal });
    addEventListener('offline', () => setConnected(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return connected;
}
