import type { NewGame, Player } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { startAction } from '../game/seating.ts';
import { useAction } from '../state/actions.ts';
import type { Catalogue } from '../state/catalogue.ts';
import { openGame } from '../state/route.ts';
import { token } from '../state/session.ts';
import { preferredRules } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { NameField, Select, YesNo } from '../ui/fields.tsx';

/** Starts a private game at its smallest table, with a seat kept for that player. */
export function Challenge({ player, catalogue }: { player: Player; catalogue: Catalogue }): VNode | null {
  const offered = catalogue.filter(({ retired, players }) => !retired && players.max > 1);
  const [chosen, setChosen] = useState(preferredRules.get);
  const [rated, setRated] = useState(false);
  const [isNewcomer] = useState(!token.get());
  const [run, busy] = useAction('new game');
  const rules = offered.find(({ id }) => id === chosen) ?? offered[0];
  if (!rules) return null;

  const players = Math.max(2, rules.players.min);
  const challenge = (): void => {
    const request = { rules: rules.id, players, invite: [player.id], rated } as NewGame;
    run({ ...startAction('your challenge', request), done: openGame });
  };
  return (
    <section class="panel challenge" aria-label="Challenge">
      <h2>Play them</h2>
      <div class="fields">
        {isNewcomer && <NameField />}
        <Select
          label="Game"
          choices={offered.map(({ id, name }) => [id, name])}
          value={rules.id}
          onChange={setChosen}
        />
        <YesNo label="Rated" value={rated} onChange={setRated} />
        <Button primary icon="bolt" onPress={!busy && challenge}>
          Challenge
        </Button>
      </div>
      <p class="muted">
        They find the invitation on their home page.
        {players > 2 && ` ${rules.name} needs ${players} players, so you get a link for the other seats.`}
      </p>
    </section>
  );
}
