// What fills and frees seats, in a waiting room and at an open table.
import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { calling, useAction } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { gameLink } from '../state/route.ts';
import { preferredLevel } from '../state/stored.ts';
import { Button } from '../ui/Button.tsx';
import { Question } from '../ui/Dialog.tsx';
import { Choice, useBotLevel } from '../ui/fields.tsx';
import { Icon } from '../ui/Icon.tsx';
import { groupedCode } from '../ui/words.ts';
import { about } from './seatActions.ts';
import { nameAt } from './wording.ts';

/** At an open table a bot brings what the host did, since the defaults may be less than the table asks for. */
export function AddBot({ game, rules }: { game: Game; rules: RulesEntry }): VNode | null {
  const level = useBotLevel(rules.bots);
  const [run, busy] = useAction(`seat ${game.id}`);
  const seat = game.seats.indexOf(null);
  if (!level || !game.allowBots || seat < 0 || game.you !== game.creator || game.rated) return null;
  const bot = { level, seat, ...(game.openTable && { seatOptions: game.seatOptions ?? {} }) };
  return (
    <>
      <Choice label="Bot level" choices={rules.bots} value={level} onChange={preferredLevel.set} />
      <Button
        icon="bot"
        onPress={!busy && (() => run({ ...calling('the bot', 'addBot', game.id, bot, {}), ...about(game) }))}
      >
        Add a bot
      </Button>
    </>
  );
}

/** A bot can be added again, but a person cannot come back, so only that is asked about. */
export function RemoveSeat({ game, seat }: { game: Game; seat: number }): VNode {
  const [run, busy] = useAction(`seat ${game.id}`);
  const [isAsking, setAsking] = useState(false);
  const name = nameAt(game, seat);
  const remove = (): void =>
    run({
      ...calling('your request to free a seat', 'unseat', game.id, { seat, version: game.version }, {}),
      ...about(game),
    });
  const press = game.seats[seat]?.bot ? remove : (): void => setAsking(true);
  return (
    <>
      <button class="remove-seat" aria-label={`Remove ${name}`} aria-disabled={busy} onClick={busy ? undefined : press}>
        <Icon name="cross" />
      </button>
      {isAsking && (
        <Question
          question={`Remove ${name}?`}
          no="Let them stay"
          yes="Yes, remove"
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          Their seat opens, and they cannot join this game again.
        </Question>
      )}
    </>
  );
}

export function Invitation({ game: { id, visibility } }: { game: Game }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState('');
  const link = `${location.origin}${location.pathname}${gameLink(id)}`;

  const copy = async (): Promise<void> => {
    field.current?.select();
    // A page on plain HTTP has no clipboard, only the old command.
    const copied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand('copy'),
    );
    setOutcome(copied ? 'Copied.' : 'The link is selected, ready to copy.');
  };

  return (
    <>
      <h2>Send this link to a friend</h2>
      <div class="inline-field">
        <input ref={field} aria-label="Invitation link" readOnly value={link} onFocus={() => field.current?.select()} />
        <Button primary icon="link" onPress={copy}>
          Copy
        </Button>
      </div>
      <p class="muted">
        Or read out the code <code translate={false}>{groupedCode(id)}</code>. <strong role="status">{outcome}</strong>
      </p>
      {visibility === 'public' && <p class="muted">This game is public, so a stranger may take a seat first.</p>}
    </>
  );
}
