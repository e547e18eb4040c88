import type { Player, Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { startAction } from '../game/seatActions.ts';
import { unfinishedGames } from '../home/lists.ts';
import { TermsFields, useTerms } from '../home/Terms.tsx';
import { rulesName } from '../project.ts';
import { useAction } from '../state/actions.ts';
import type { Catalogue, RulesEntry } from '../state/catalogue.ts';
import { gameLink, openGame } from '../state/route.ts';
import { parlour, token } from '../state/session.ts';
import { useSnapshot, useStore } from '../state/store.ts';
import { preferredRules } from '../state/stored.ts';
import { NameField, Select } from '../ui/fields.tsx';

/** Starts a game with a seat kept for that player, unless one is waiting for them already. */
export function Challenge({ player, catalogue }: { player: Player; catalogue: Catalogue }): VNode | null {
  const offered = catalogue.filter(({ retired, openTable, players }) => !retired && !openTable && players.max > 1);
  const preferred = useStore(preferredRules);
  const rules = offered.find(({ id }) => id === preferred) ?? offered[0];
  const open = challengeIn(useSnapshot(parlour.myGamesStore()).games ?? [], player.id);
  // Not in the form: news of this very challenge, coming before its answer, would take the form away.
  const action = useAction('new game');
  if (!rules) return null;
  return (
    <section class="panel challenge" aria-label="Challenge">
      <h2>Play them</h2>
      {open ? (
        <>
          <p>You have invited them to {rulesName(open.rules)}, and they have not answered yet.</p>
          <a class="button primary" href={gameLink(open.id)}>
            Go to that game
          </a>
        </>
      ) : (
        <ChallengeForm playerId={player.id} rules={rules} offered={offered} action={action} />
      )}
    </section>
  );
}

function ChallengeForm({
  playerId,
  rules,
  offered,
  action: [run, busy],
}: {
  playerId: string;
  rules: RulesEntry;
  offered: Catalogue;
  action: ReturnType<typeof useAction>;
}): VNode {
  const [isNewcomer] = useState(!token.get());
  const terms = useTerms(rules, 2);
  const challenge = (event: Event): void => {
    event.preventDefault();
    const start = startAction('your challenge', { ...terms, invite: [playerId] });
    // Another tab or device may have sent one of which this page has not heard.
    run({
      ...start,
      send: async (signal) => challengeIn(await unfinishedGames(parlour), playerId) ?? start.send(signal),
      done: openGame,
    });
  };
  return (
    <form class="new-game stack" onSubmit={challenge}>
      <div class="fields">
        {isNewcomer && <NameField />}
        <Select
          label="Game"
          choices={offered.map(({ id, name }) => [id, name])}
          value={rules.id}
          onChange={preferredRules.set}
        />
        <button class="button primary" aria-disabled={busy}>
          Challenge
        </button>
      </div>
      <p class="muted">
        They see the invitation on whichever page they have open.
        {terms.players > 2 && ` The table is for ${terms.players}, so you get a link for the other seats.`}
      </p>
      <TermsFields rules={rules} least={2} />
    </form>
  );
}

function challengeIn(games: readonly Summary[], playerId: string): Summary | undefined {
  return games.find(
    ({ status, rematch, creator, you, seats }) =>
      status === 'waiting' &&
      !rematch &&
      creator === you &&
      seats.some((each) => each?.playerId === playerId && each.reserved),
  );
}
