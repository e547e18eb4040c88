import type { VNode } from 'preact';
import { boardOf } from '../boards/boardOf.tsx';
import { PageTitle } from '../shell/page.tsx';
import { useAttention } from '../state/attention.ts';
import type { Catalogue } from '../state/catalogue.ts';
import { refusal } from '../state/errors.ts';
import { useKeptScroll } from '../state/history.ts';
import { openGame } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { preferredRules, typedCode } from '../state/stored.ts';
import { CodeInput } from '../ui/fields.tsx';
import { codeIn, counted } from '../ui/words.ts';
import { GameList } from './GameList.tsx';
import { Invitations } from './Invitations.tsx';
import { NewGame } from './NewGame.tsx';
import { useOwnRows, usePublicRows } from './rows.ts';
import './home.css';

const HEADING = 'Pull up a chair';

export function Home({ catalogue }: { catalogue: Catalogue }): VNode {
  const preferred = useStore(preferredRules);
  const offered = catalogue.filter(({ retired }) => !retired);
  const chosen = offered.find(({ id }) => id === preferred) ?? offered[0];
  const mine = useOwnRows();
  const lobby = usePublicRows();
  useKeptScroll();
  const { turns, invitations, rematches, words } = useAttention();
  const showMine = (): void =>
    document.querySelector<HTMLElement>(turns.length ? '#mine a' : '.invitations a')?.focus();
  return (
    <div class="columns home">
      {words.length > 0 && (
        <button class="badge bright awaited" onClick={showMine}>
          {words[0]}
          {words.length > 1 && <span class="further">, {words.slice(1).join(', ')}</span>}
        </button>
      )}
      <div class="stack">
        <section class="felt welcome">
          <PageTitle tab={words.length ? '' : HEADING}>{HEADING}</PageTitle>
          {chosen ? (
            <GamePicker catalogue={offered} chosen={chosen.id} onChoose={preferredRules.set} />
          ) : (
            <p>No new games start here now.</p>
          )}
        </section>
        {chosen && <NewGame key={chosen.id} rules={chosen} />}
      </div>
      <div class="stack">
        <Invitations title="Invitations" games={invitations} />
        <Invitations title="Rematch offers" games={rematches} />
        <JoinByCode />
        <GameList id="mine" title="My games" empty="The games that you play will wait for you here." rows={mine} />
        <GameList id="lobby" title="Public games" empty="Nobody is playing in public just now." rows={lobby} />
      </div>
    </div>
  );
}

interface GamePickerProps {
  catalogue: Catalogue;
  chosen: string;
  onChoose: (rules: string) => void;
}

function GamePicker({ catalogue, chosen, onChoose }: GamePickerProps): VNode {
  return (
    <div class="picker" role="radiogroup" aria-label="Game">
      {catalogue.map(({ id, name, players: { min, max } }) => {
        const { Emblem } = boardOf({ rules: id });
        return (
          <label key={id}>
            <input type="radio" name="rules" checked={id === chosen} onChange={() => onChoose(id)} />
            <span class="tile">
              <span class="emblem" aria-hidden="true">
                <Emblem />
              </span>
              <strong>{name}</strong> <small>{min === max ? counted(min, 'player') : `${min}–${max} players`}</small>
            </span>
          </label>
        );
      })}
    </div>
  );
}

/** A code leads where its link does, so the player sees the table and gives a name before sitting down. */
function JoinByCode(): VNode {
  const typed = useStore(typedCode);
  const join = (event: Event): void => {
    event.preventDefault();
    const id = codeIn(typed);
    if (id) openGame({ id });
    else refusal.set({ text: 'That is not a game’s code or link. A code has twelve letters and digits.' });
  };
  const type = (text: string): void => {
    typedCode.set(text);
    refusal.set(null);
  };
  return (
    <form class="panel" onSubmit={join}>
      <h2>Have a code?</h2>
      <div class="inline-field">
        <CodeInput aria-label="Game code" placeholder="Game code or link" value={typed} onType={type} />
        <button class="button">Join</button>
      </div>
    </form>
  );
}
