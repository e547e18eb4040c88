import type { VNode } from 'preact';
import type { Board, Story } from '../boards/board.ts';
import { headlineOf } from '../game/wording.ts';
import { HOME } from '../state/route.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { classes } from '../ui/classes.ts';
import { useFocusOnArrival } from '../ui/useFocusOnArrival.ts';
import { FairPlay } from './FairPlay.tsx';
import { reasonFor } from './reason.ts';
import { Rematch } from './Rematch.tsx';
import './ending.css';

export function Ending({ board, ...story }: Story & { board: Board }): VNode {
  const { game } = story;
  const verdict = useFocusOnArrival<HTMLDivElement>();
  const winner = game.result?.winner ?? null;
  return (
    <section class={classes('panel ending', { won: winner !== null && winner === game.you })} aria-label="Result">
      <div class="verdict" ref={verdict} tabIndex={-1}>
        {winner !== null && <Avatar seat={winner} holder={game.seats[winner] ?? null} />}
        <div>
          <h2>{headlineOf(game)}</h2>
          <p>{reasonFor(story, board)}</p>
        </div>
      </div>
      <div class="buttons">
        <Rematch {...story} />
        <a class="button" href={HOME}>
          Another game
        </a>
      </div>
      {board.Epilogue && <board.Epilogue {...story} />}
      <FairPlay {...story} chance={board.chance} />
    </section>
  );
}
