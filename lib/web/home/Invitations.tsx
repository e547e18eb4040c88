import type { Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { joinAction, leaveAction } from '../game/seatActions.ts';
import { nameAt, timeTerms } from '../game/wording.ts';
import { shownPlayer } from '../players/PlayerName.tsx';
import { rulesEntry, rulesName } from '../project.ts';
import { act, useAction } from '../state/actions.ts';
import { useHistoryState } from '../state/history.ts';
import { gameLink, openGame, route } from '../state/route.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { optionsOf } from '../ui/options.tsx';
import { counted } from '../ui/words.ts';

/** Anybody can invite, so a crowd of them must not push the rest of the page away. */
const FIRST_ROWS = 3;

interface Props {
  title: string;
  games: readonly Summary[];
}

export function Invitations({ title, games }: Props): VNode | null {
  const [showsAll, setShowsAll] = useHistoryState(title, false);
  if (!games.length) return null;
  const shown = showsAll ? games : games.slice(0, FIRST_ROWS);
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      <ul class="invitations">
        {shown.map((game) => (
          <Invitation key={game.id} game={game} />
        ))}
      </ul>
      {shown.length < games.length && <Button onPress={() => setShowsAll(true)}>Show all {games.length}</Button>}
    </section>
  );
}

function Invitation({ game }: { game: Summary }): VNode {
  const { id, rules, rated, seats } = game;
  const key = `seat ${id}`;
  const [run, busy] = useAction(key);
  const host = { id: seats[game.creator]?.playerId ?? '', name: nameAt(game, game.creator) };
  const title = `${rulesName(rules)}${game.rematch ? ' rematch' : ''} with ${host.name}`;
  const facts = [rated ? 'Rated' : 'Not rated', counted(seats.length, 'player'), timeTerms(game) || 'no clock'];
  // The game's own page asks what the player brings. A rematch has that already.
  const asksMore = !game.rematch && optionsOf(rulesEntry(rules)?.seatOptions ?? {}).length > 0;
  // Not by `run`, which would skip this: the row goes as soon as the seat is known to be taken.
  const done = (): void => void (route.get().page === 'home' && openGame(game));
  const accept = (): void => (asksMore ? openGame(game) : act(key, { ...joinAction(game), done }));
  return (
    <li>
      <a href={gameLink(id)}>{title}</a>
      <small class="muted">{facts.join(' · ')}</small>
      <div class="buttons" role="group" aria-label={title}>
        <Button primary onPress={!busy && accept}>
          Accept
        </Button>
        <Button onPress={!busy && (() => run(leaveAction(game)))}>Decline</Button>
        <button
          class="icon-button"
          aria-label="Block or report"
          title="Block or report"
          onClick={() => shownPlayer.set(host)}
        >
          <Icon name="ban" />
        </button>
      </div>
    </li>
  );
}
