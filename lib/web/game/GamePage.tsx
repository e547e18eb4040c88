import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Online, onlineIn } from '../boards/Presence.tsx';
import { PlayerName } from '../players/PlayerName.tsx';
import { ErrorPage } from '../shell/page.tsx';
import type { Catalogue } from '../state/catalogue.ts';
import { gameLink, matchLink } from '../state/route.ts';
import { parlour } from '../state/session.ts';
import { typedCode } from '../state/stored.ts';
import type * as Parts from '../deferredParts.ts';
import { deferred } from '../ui/deferred.tsx';
import { codeIn } from '../ui/words.ts';
import { originOf } from './origins.ts';
import type { Playback } from './playback.ts';
import { PlayerLinks } from './playerLinks.ts';
import { PlayScreen } from './PlayScreen.tsx';
import { useGame } from './useGame.ts';
import { usePlayback } from './usePlayback.ts';
import { whyCalledOff } from './wording.ts';

const WaitingRoom = deferred((parts: typeof Parts) => parts.WaitingRoom);

export function GamePage({ id, catalogue }: { id: string; catalogue: Catalogue }): VNode {
  const [playback, controls] = usePlayback();
  const state = useGame(id, controls.receive);
  // Asked for from the start, since the chat's panel loads later and the watch would have to begin again for it.
  useLayoutEffect(() => parlour.chatStore(id).subscribe(() => {}), [id]);
  useLayoutEffect(() => void (playback && codeIn(typedCode.get()) === id && typedCode.set('')), [!playback]);
  if (state.refusal) return <ErrorPage title="No table for you here">{state.refusal}</ErrorPage>;
  if (!playback) return <p class="loading">Finding your table…</p>;

  const game = playback.shown;
  const rules = catalogue.find((entry) => entry.id === game.rules);
  if (!rules) return <ErrorPage title="This game is new here">Reload the page to play it.</ErrorPage>;
  if (game.status === 'waiting' && game.quickMatch && game.you !== null) return <ToQuickMatch {...playback} />;
  if (game.status !== 'waiting' && !game.view) return <CalledOff {...playback} />;
  return (
    <Online.Provider value={onlineIn(state)}>
      <PlayerLinks.Provider value={PlayerName}>
        {game.status === 'waiting' ? (
          <WaitingRoom game={game} events={playback.past} rules={rules} />
        ) : (
          <PlayScreen playback={playback} controls={controls} rules={rules} state={state} />
        )}
      </PlayerLinks.Provider>
    </Online.Provider>
  );
}

/** A seat in a quick match lapses unless it is asked for again, which that page does. */
function ToQuickMatch({ shown: { rules, seats, queue } }: Playback): null {
  useLayoutEffect(() => location.replace(matchLink(rules, seats.length, queue)), [rules, seats.length, queue]);
  return null;
}

/** A rematch leads back to the game before it, whose result says the same and takes the next offer. */
function CalledOff({ shown, past }: Playback): VNode | null {
  const origin = originOf(shown.id);
  useLayoutEffect(() => void (origin && location.replace(gameLink(origin))), [origin]);
  return origin ? null : <ErrorPage title="This game was called off">{whyCalledOff(shown, past)}</ErrorPage>;
}
