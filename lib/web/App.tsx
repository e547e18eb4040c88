import type { ComponentChildren, VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect } from 'preact/hooks';
import { GamePage } from './game/GamePage.tsx';
import { Home } from './home/Home.tsx';
import { shownPlayer } from './players/PlayerName.tsx';
import { Notices } from './shell/Notices.tsx';
import { ErrorPage } from './shell/page.tsx';
import { CATALOGUE, useCatalogue } from './state/catalogue.ts';
import { HOME, OWN_PAGE, route, type Route } from './state/route.ts';
import { signInSlot } from './state/session.ts';
import { useStore } from './state/store.ts';
import { preferredTheme } from './state/stored.ts';
import { useHasFailed } from './state/usePolled.ts';
import type * as Parts from './deferredParts.ts';
import { deferred } from './ui/deferred.tsx';
import { Icon } from './ui/Icon.tsx';
import { useMedia } from './ui/useMedia.ts';
import './shell/shell.css';

const Elsewhere = deferred((parts: typeof Parts) => parts.Elsewhere, { isOptional: true });
const Leaderboard = deferred((parts: typeof Parts) => parts.Leaderboard);
const OwnPage = deferred((parts: typeof Parts) => parts.OwnPage);
const PlayerCard = deferred((parts: typeof Parts) => parts.PlayerCard);
const PlayerPage = deferred((parts: typeof Parts) => parts.PlayerPage);
const QuickMatch = deferred((parts: typeof Parts) => parts.QuickMatch);

export function App(): VNode {
  return (
    <Shell>
      <CurrentPage />
    </Shell>
  );
}

export function Shell({ children }: { children: ComponentChildren }): VNode {
  return (
    <>
      <Header />
      <main>{children}</main>
      <Notices />
    </>
  );
}

export function CurrentPage(): VNode {
  const current = useStore(route);
  const player = useStore(shownPlayer);
  return (
    <>
      <Page key={JSON.stringify(current)} at={current} />
      {player && <PlayerCard player={player} />}
    </>
  );
}

function Page({ at }: { at: Route }): VNode {
  const [crash] = useErrorBoundary((error) => reportError(error));
  const catalogue = useCatalogue();
  const hasFailed = useHasFailed(CATALOGUE);
  if (crash) return <ErrorPage title="Something went wrong">Your games are safe. Reload the page to go on.</ErrorPage>;
  if (!catalogue)
    return (
      <p class="loading">{hasFailed ? 'The parlour opens as soon as the server answers.' : 'Setting the table…'}</p>
    );
  if (at.page === 'game') return <GamePage id={at.id} catalogue={catalogue} />;
  if (at.page === 'player') return <PlayerPage id={at.id} catalogue={catalogue} />;
  if (at.page === 'you') return <OwnPage catalogue={catalogue} />;
  const ranked = at.page === 'leaderboard' && catalogue.find(({ id }) => id === at.rules);
  if (ranked) return <Leaderboard rules={ranked} catalogue={catalogue} />;
  const wanted = at.page === 'match' && catalogue.find(({ id, retired }) => id === at.rules && !retired);
  return wanted ? <QuickMatch rules={wanted} players={at.players} queue={at.queue} /> : <Home catalogue={catalogue} />;
}

function Header(): VNode {
  return (
    <header class="masthead">
      <a class="wordmark" href={HOME}>
        <Icon name="die" />
        Parlour
      </a>
      <Elsewhere />
      {useStore(signInSlot)}
      <a class="icon-button" href={OWN_PAGE} aria-label="Your page" title="Your page">
        <Icon name="person" />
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
