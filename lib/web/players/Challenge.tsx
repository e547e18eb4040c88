import type { Player, Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { startAction } from '../game/seating.ts';
import { unfinishedGames } from '../home/lists.ts';
import { TermsFields, useTerms } from '../home/Terms.tsx';
import { rulesEntry } from '../project.ts';
import { useAction } from '../state/actions.ts';
import type { Catalogue, RulesEntry } from '../state/catalogue.ts';
import { gameLink, openGame } from '../state/route.ts';
import { parlour, token } from '../state/session.ts';
import { preferredRules, useStore } from '../state/store.ts';
import { REFRESH_MS, usePolled } from '../state/usePolled.ts';
import { NameField, Select } from '../ui/fields.tsx';

/** Starts a game with a seat kept for that player, unless one is waiting for them already. */
export function Challenge({ player, catalogue }: { player: Player; catalogue: Catalogue }): VNode | null {
  const offered = catalogue.filter(({ retired, openTable, players }) => !retired && !openTable && players.max > 1);
  const preferred = useStore(preferredRules);
  const rules = offered.find(({ id }) => id === preferred) ?? offered[0];
  const findOpen = useCallback(() => openChallenge(player.id), [player.id]);
  const open = usePolled(findOpen, 'your games', REFRESH_MS);
  // Not in the form: a look that finds this very challenge before its answer does would take the form away.
  const action = useAction('new game');
  if (!rules) return null;
  return (
    <section class="panel challenge" aria-label="Challenge">
      <h2>Play them</h2>
      {open ? (
        <>
          <p>You have invited them to {rulesEntry(open.rules)?.name}, and they have not answered yet.</p>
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
    // Another tab or device may have sent one since this page last looked.
    run({ ...start, send: async (signal) => (await openChallenge(playerId)) ?? start.send(signal), done: openGame });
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
        They find the invitation on their home page.
        {terms.players > 2 && ` The table is for ${terms.players}, so you get a link for the other seats.`}
      </p>
      <TermsFields rules={rules} least={2} />
    </form>
  );
}

async function openChallenge(playerId: string): Promise<Summary | undefined> {
  return (await unfinishedGames(parlour)).find(
    ({ status, rematch, creator, you, seats }) =>
      status === 'waiting' &&
      !rematch &&
      creator === you &&
      seats.some((each) => each?.playerId === playerId && each.reserved),
  );
}
