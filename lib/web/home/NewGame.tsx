import type { Level } from 'parlour/client';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { startAction } from '../game/seatActions.ts';
import { quickMatchTime } from '../game/wording.ts';
import { RatingLink } from '../players/RatingLink.tsx';
import { useAction } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { matchLink } from '../state/route.ts';
import { preferredLevel } from '../state/stored.ts';
import { Button } from '../ui/Button.tsx';
import type * as Parts from '../deferredParts.ts';
import { deferred } from '../ui/deferred.tsx';
import { Choice, NameField, useBotLevel } from '../ui/fields.tsx';
import { optionsOf } from '../ui/options.tsx';
import { listed } from '../ui/words.ts';
import { openTableAction } from './tables.ts';
import { TermsFields, useTerms } from './Terms.tsx';

const Queues = deferred((parts: typeof Parts) => parts.Queues, { isOptional: true });

/** With the player, that makes six. */
const MAX_TABLE_BOTS = 5;

export function NewGame({ rules }: { rules: RulesEntry }): VNode {
  const { openTable } = rules;
  const { min, max } = rules.players;
  const form = useRef<HTMLFormElement>(null);
  const terms = useTerms(rules);
  const { players } = terms;
  const hasQuickMatch = max >= 2;
  const preferred = useBotLevel(rules.bots);
  const level = players > 1 && rules.allowBots && preferred;
  const [run, busy] = useAction('new game');
  // An open table keeps a third of its seats for friends.
  const botCount = openTable
    ? Math.max(min - 1, Math.min(Math.ceil((players * 2) / 3) - 1, MAX_TABLE_BOTS))
    : players - 1;
  const brought = optionsOf(rules.seatOptions);
  const kept = [
    ...(min < max && !openTable ? ['the number of players'] : []),
    ...brought.map(([, { description }]) => `“${description}”`),
  ];

  const start = (bots: Level[]): void => {
    if (!form.current?.reportValidity()) return;
    const request = { ...terms, bots, rated: terms.rated && !bots.length };
    run(openTable ? openTableAction(rules, request) : startAction('your new game', request));
  };
  const match = (queue?: string): void => {
    if (brought.length > 0 && !form.current?.reportValidity()) return;
    const hasOwnSize = openTable || (queue && rules.queues[queue]?.players);
    location.assign(matchLink(rules.id, hasOwnSize ? undefined : Math.max(players, 2), queue));
  };

  return (
    <form ref={form} class="panel new-game" aria-label="New game" onSubmit={(event) => event.preventDefault()}>
      <div class="panel-heading">
        <h2>{rules.name}</h2>
        {max > 1 && !openTable && <RatingLink rules={rules.id} />}
      </div>
      <div class="fields">
        <NameField />
        {level && <Choice label="Bot level" choices={rules.bots} value={level} onChange={preferredLevel.set} />}
      </div>
      <div class="buttons ways-to-play">
        {level && (
          <Button primary icon="bot" onPress={!busy && (() => start(Array<Level>(botCount).fill(level)))}>
            {botCount > 1 ? `Play ${botCount} bots` : 'Play a bot'}
          </Button>
        )}
        <Button primary={!level} icon={players > 1 ? 'link' : 'die'} onPress={!busy && (() => start([]))}>
          {(!openTable && ['Play alone', 'Invite a friend'][players - 1]) || 'Invite friends'}
        </Button>
        {hasQuickMatch && (
          <Button icon="bolt" onPress={!busy && (() => match())}>
            {players > 2 && !openTable ? `Quick match for ${players}` : 'Quick match'}
          </Button>
        )}
      </div>
      {Object.keys(rules.queues).length > 0 && (
        <div class="queues">
          <Queues rules={rules} onChoose={!busy && match} />
        </div>
      )}
      <p class="muted">{rules.summary}</p>
      <TermsFields rules={rules}>
        {hasQuickMatch && (
          <p class="muted small-print">
            These settings do not apply to a quick match{kept.length > 0 && `, except for ${listed(kept)}`}. It is
            public, with {quickMatchTime(rules.defaults)}.
          </p>
        )}
      </TermsFields>
    </form>
  );
}
