import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { preferredTheme } from '../state/preferences.ts';
import { HOME } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { Icon } from '../ui/Icon.tsx';
import { useMedia } from '../ui/useMedia.ts';
import './shell.css';

export function Header(): VNode {
  return (
    <header class="masthead">
      <a class="wordmark" href={HOME}>
        <Icon name="die" />
        Parlour
      </a>
      <ThemeSwitch />
    </header>
  );
}

function ThemeSwitch(): VNode {
  const systemIsDark = useMedia('(prefers-color-scheme: dark)');
  const theme = useStore(preferredTheme) || (systemIsDark ? 'dark' : 'light');
  const other = theme === 'dark' ? 'light' : 'dark';
  useLayoutEffect(() => document.documentElement.setAttribute('data-theme', theme), [theme]);
  return (
    <button class="icon-button" aria-label={`Switch to the ${other} theme`} onClick={() => preferredTheme.set(other)}>
      <Icon name={other === 'dark' ? 'moon' : 'sun'} />
    </button>
  );
}
