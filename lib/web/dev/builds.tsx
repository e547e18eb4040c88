// The page follows the server's rebuilds: it reloads after a good one, and says what is wrong with a bad one.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { createStore, useStore } from '../state/store.ts';
import { readStored, writeStored } from '../state/stored.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';

interface News {
  readonly build: string;
  readonly error: string | null;
  readonly notice?: string | null;
}

/** How long after a reload the page may still be growing back to its height. */
const SETTLING_MS = 3000;

const news = createStore<News | undefined>(undefined);

export function followBuilds(): void {
  let source: EventSource | undefined;
  // A browser has six connections to a host, and an author may have a tab open for each seat.
  const attend = (): void => {
    if (document.hidden && news.get()) {
      source?.close();
      source = undefined;
    } else if (!source) {
      source = new EventSource('dev/events');
      source.onmessage = ({ data }) => {
        hear(JSON.parse(data) as News);
        attend();
      };
    }
  };
  document.addEventListener('visibilitychange', attend);
  attend();
  scrollBack();
}

function hear(latest: News): void {
  const { build = latest.build } = news.get() ?? {};
  if (build === latest.build) return news.set(latest);
  writeStored('scroll', String(scrollY), 'sessionStorage');
  location.reload();
}

/** The browser's own attempt comes too early, while the page is still empty. */
function scrollBack(): void {
  const top = Number(readStored('scroll', 'sessionStorage'));
  writeStored('scroll', undefined, 'sessionStorage');
  if (!top) return;
  const growth = new ResizeObserver(() => scrollTo(0, top));
  growth.observe(document.body);
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, () => growth.disconnect());
  setTimeout(() => growth.disconnect(), SETTLING_MS);
}

export function BuildNews(): VNode {
  const latest = useStore(news);
  const [closedError, closeError] = useState<News>();
  const [closedNotice, closeNotice] = useState<string | null>();
  const isErrorOpen = closedError !== latest;
  return (
    <>
      {latest?.error && isErrorOpen && (
        <Dialog title="Your last change did not build" onClose={() => closeError(latest)}>
          <pre class="fault-text">{latest.error}</pre>
          <p class="muted">The page reloads when it is mended. Until then, the last good build is served.</p>
          <Button onPress={() => closeError(latest)}>Use the last good build</Button>
        </Dialog>
      )}
      {latest?.error && !isErrorOpen && (
        <pre role="alert" class="panel dev-note fault-text">
          {latest.error}
        </pre>
      )}
      {latest?.notice && latest.notice !== closedNotice && (
        <p role="status" class="panel dev-note">
          <span>{latest.notice}</span>
          <Button onPress={() => closeNotice(latest.notice)}>Dismiss</Button>
        </p>
      )}
    </>
  );
}
