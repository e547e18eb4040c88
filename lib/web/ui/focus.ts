import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * When the control that has the focus leaves the page, the browser drops the focus to the body, and a keyboard or a
 * screen reader starts again from the top. This gives it to the nearest part of the page that is left. It is never
 * given to another control, which the next Enter would press.
 */
export function keepFocus(): void {
  let focusPath: HTMLElement[] = [];
  addEventListener(
    'focusin',
    (event) => (focusPath = event.composedPath().filter((stop) => stop instanceof HTMLElement)),
  );

  new MutationObserver((changes) => {
    const [lost] = focusPath;
    if (!lost || document.activeElement !== document.body) return;
    if (!changes.some(({ removedNodes }) => Array.from(removedNodes).some((node) => node.contains(lost)))) return;
    // A control that was only moved takes the focus back. A part that is not drawn, such as an emptied row, cannot.
    const fallback = focusPath.find((element) => element.getClientRects().length > 0);
    if (!fallback) return;
    if (fallback.tabIndex < 0) fallback.tabIndex = -1;
    fallback.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true });
}

/**
 * A browser drops the focus when its element is moved or removed. If this render does that to an element that matches
 * `within`, the focus goes back to it, or else to the first that matches `fallback`.
 */
export function useKeptFocus(within: string, fallback: string): void {
  const focused = document.activeElement?.closest(within) && (document.activeElement as HTMLElement);
  useLayoutEffect(() => {
    if (!focused || document.activeElement !== document.body) return;
    (focused.isConnected ? focused : document.querySelector<HTMLElement>(fallback))?.focus({ preventScroll: true });
  });
}

/**
 * For the heading of something that replaces what the player was using, so that the focus is not lost with it.
 * It leaves the focus in a field with `data-keeps-focus`, where the player may be in mid-sentence.
 */
export function useFocusOnMount<T extends HTMLElement>(): RefObject<T | null> {
  const element = useRef<T>(null);
  useLayoutEffect(() => {
    if (document.activeElement?.matches('[data-keeps-focus]')) return;
    element.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return element;
}
