import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { classes } from './classes.ts';
import { Icon, type IconName } from './Icon.tsx';
import { latinKey, mayBeShortcut } from './keys.ts';

interface Props {
  /** Without it the button is disabled. */
  onPress: (() => void) | false | undefined;
  /** A key that presses it from anywhere on the page. */
  shortcut?: string;
  icon?: IconName;
  primary?: boolean;
  hinted?: boolean;
  /** For a button that only selects: whether it is on. */
  pressed?: boolean;
  children: ComponentChildren;
}

/**
 * Without `onPress` it is disabled. `shortcut` is a capital letter or a sign.
 *
 * It is disabled by `aria-disabled`, so that it keeps the keyboard's focus from one turn to the next.
 */
export function Button({ onPress, shortcut, icon, primary, hinted, pressed, children }: Props): VNode {
  useLayoutEffect(() => {
    if (!shortcut || !onPress) return;
    const listen = (event: KeyboardEvent): void => {
      if (mayBeShortcut(event) && [event.key.toUpperCase(), latinKey(event)].includes(shortcut)) onPress();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  }, [shortcut, onPress]);

  return (
    <button
      type="button"
      class={classes('button', { primary, hinted })}
      aria-disabled={!onPress}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut}
      onClick={onPress || undefined}
    >
      {icon && <Icon name={icon} />}
      {children}
      {shortcut && (
        <kbd aria-hidden="true" translate={false}>
          {shortcut}
        </kbd>
      )}
    </button>
  );
}
