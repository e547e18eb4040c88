import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { boardFor } from '../boards/list.ts';
import { DeadEnd } from '../shell/DeadEnd.tsx';
import { PageTitle } from '../shell/PageTitle.tsx';
import type { RulesEntry } from '../state/catalogue.ts';
import { newNonce } from '../state/nonce.ts';
import { gameLink, HOME } from '../state/route.ts';
import { asPlayer, parlour } from '../state/session.ts';
import { isUnanswered, offline } from '../state/trouble.ts';
import { useGame } from './useGame.ts';

/** The server gives up on a player who has not asked for a minute. */
const ASK_EVERY_MS = 20_000;

export function QuickMatch({ rules }: { rules: RulesEntry }): VNode {
  const [game, setGame] = useState<Game>();
  const [refusal, setRefusal] = useState<string>();
  const status = useRef(game?.status);
  status.current = game?.status;
  useGame(game?.id, setGame);

  useEffect(() => {
    const nonce = newNonce();
    const ask = (): Promise<Game | undefined> =>
      asPlayer(() => parlour.quickMatch({ rules: rules.id, nonce })).then(
        (answer) => {
          setGame(answer);
          offline.set(false);
          return answer;
        },
        (error: Error) => {
          offline.set(isUnanswered(error));
          if (isUnanswered(error)) return undefined;
          // A page that says there is no match must not go on to find one.
          clearInterval(timer);
          setRefusal(error.message);
          return undefined;
        },
      );
    let asked = ask();
    const timer = setInterval(() => (asked = ask()), ASK_EVERY_MS);
    return () => {
      clearInterval(timer);
      if (status.current !== 'active') void asked.then(giveUpSeat);
    };
  }, [rules.id]);

  useEffect(() => {
    if (game?.status === 'active') location.replace(gameLink(game.id));
  }, [game]);

  if (refusal) return <DeadEnd title="No quick match">{refusal}</DeadEnd>;
  const { Emblem } = boardFor(rules.id);
  return (
    <section class="felt seeking">
      <span class="emblem" aria-hidden="true">
        <Emblem />
      </span>
      <PageTitle>Looking for an opponent</PageTitle>
      <p>{rules.name} for two, with a minute for each turn. It starts as soon as somebody else asks.</p>
      <a class="button" href={HOME}>
        Stop looking
      </a>
    </section>
  );
}

/** So that nobody is matched with an empty chair. If this fails, the server frees the seat within the minute. */
async function giveUpSeat(game: Game | undefined): Promise<void> {
  if (game?.status === 'waiting') await Promise.allSettled([parlour.leave(game.id)]);
}
