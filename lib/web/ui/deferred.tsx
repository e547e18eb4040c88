import type { ComponentChildren, FunctionComponent, VNode } from 'preact';
import { createStore, useStore } from '../state/store.ts';
import { Button } from './Button.tsx';

const RETRY_MS = 3000;

const parts = createStore<object | 'loading' | 'failed'>('loading');

/** Called as the app starts, so that a later outage or deploy cannot come between a player and their result. */
export function loadDeferred(load: () => Promise<object>): void {
  load().then(parts.set, () => {
    parts.set('failed');
    setTimeout(() => loadDeferred(load), RETRY_MS);
  });
}

/** Stands for a component of `deferredParts.ts`, which the first load leaves out. An optional one goes missing without a word. */
export function deferred<Parts, Props extends object>(
  pick: (parts: Parts) => FunctionComponent<Props>,
  { isOptional = false } = {},
): FunctionComponent<Props> {
  return function Deferred(props: Props): ComponentChildren {
    const loaded = useStore(parts);
    if (loaded === 'loading' || (loaded === 'failed' && isOptional)) return null;
    if (loaded === 'failed') return <NotLoaded />;
    const Part = pick(loaded as Parts);
    return <Part {...props} />;
  };
}

/** Only a reload helps after a deploy has replaced the file, or in a browser that remembers a failed import. */
function NotLoaded(): VNode {
  return (
    <div class="panel stack">
      <p role="alert">This part of the page did not load.</p>
      <Button onPress={() => location.reload()}>Reload the page</Button>
    </div>
  );
}
