// The keys that step are shortcuts of the page, which hears none that is pressed in a frame or on a slider.
import { isTyped, latinKey } from '../../ui/keys.ts';

export const STEP_KEYS = { back: ',', forward: '.' };

/** Presses such a key again in the sandbox's own window, unless it is typed or a board has a use for it. */
export function passOnStep(event: KeyboardEvent): void {
  const key = latinKey(event);
  if (!Object.values(STEP_KEYS).includes(key)) return;
  const isTaken = frameElement && document.querySelector(`[aria-keyshortcuts="${key}"]`);
  if (!isTyped(event) && !isTaken) parent.dispatchEvent(new KeyboardEvent('keydown', event));
}
