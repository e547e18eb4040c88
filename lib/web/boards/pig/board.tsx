import type { Move } from 'parlour/client';
import type { VNode } from 'preact';
import { Button } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import type * as Parts from '../../deferredParts.ts';
import { deferred } from '../../ui/deferred.tsx';
import type { Board, Story, SurfaceProps } from '../board.ts';
import { Dice, Die } from '../pieces/dice.tsx';
import { Seat, SeatName } from '../Seat.tsx';
import { advance, outcomeOf, tallyOf } from './turns.ts';
import { describeEvent, howToPlay } from './wording.ts';
import './pig.css';

const Review = deferred((parts: typeof Parts) => parts.Review);

export const pigBoard: Board<'pig'> = {
  Surface,
  Emblem: () => (
    <>
      <Die face={5} />
      <Die face={1} />
    </>
  ),
  chance: 'the dice',
  howToPlay,
  describeEvent,
  describeMove: ({ move }) => move,
  explainEnd: ({ options }, last, who) => `${describeEvent(last, who)} The first to ${options.target} wins.`,
  advance,
  Epilogue: Review,
};

const MAX_SEATS_IN_COLUMN = 4;

function Surface({ game, events, play, hint }: SurfaceProps<'pig'>): VNode {
  // The rules allow a hold with nothing at stake, but all that it does is give the turn away.
  const hasStake = game.view.players.some(({ turnTotal }) => turnTotal > 0);
  const offered = game.legalMoves.filter(({ move }) => move === 'roll' || hasStake);
  const button = (name: Move<'pig'>['move']): { onPress: (() => void) | undefined; hinted: boolean } => {
    const move = offered.find((legal) => legal.move === name);
    return { onPress: move && (() => play(move)), hinted: hint?.move === name };
  };
  const isActive = game.status === 'active';
  return (
    <>
      <ul class={classes('seats lanes', { crowded: game.seats.length > MAX_SEATS_IN_COLUMN })}>
        {game.seats.map((_, seat) => (
          <Lane key={seat} game={game} events={events} seat={seat} />
        ))}
      </ul>
      {(isActive || game.result?.reason === 'won') && <Tray game={game} events={events} />}
      {isActive && game.you !== null && (
        <div class="buttons moves">
          <Button primary shortcut="R" {...button('roll')}>
            Roll
          </Button>
          <Button shortcut="H" {...button('hold')}>
            Hold
          </Button>
        </div>
      )}
    </>
  );
}

/** A player's way to the target: what is banked, then what is at stake. */
function Lane({ game, events, seat }: Story<'pig'> & { seat: number }): VNode {
  const { scoreTotal = 0, turnTotal = 0 } = game.view.players[seat] ?? {};
  const { target } = game.options;
  const share = (points: number): string => `${Math.min(100, (100 * points) / target)}%`;
  const outcome = outcomeOf(events, seat);
  const score = (
    <>
      {turnTotal > 0 && <em>+{turnTotal}</em>} {scoreTotal}
      <small> / {target}</small>
    </>
  );
  return (
    <Seat game={game} seat={seat} score={score}>
      <span class="progress">
        <span class="track">
          <span class="at-stake" style={{ width: share(scoreTotal + turnTotal) }} />
          <span class="banked" style={{ width: share(scoreTotal) }} />
        </span>
        <span class={classes('outcome', { bust: outcome?.isBust })}>{outcome?.text}</span>
      </span>
    </Seat>
  );
}

function Tray({ game, events }: Story<'pig'>): VNode {
  const { seat, dice, figure, label } = tallyOf({ game, events });
  const roll = dice && events.findLast(({ type }) => type === 'roll');
  return (
    <div class="tray">
      <Dice faces={dice ?? Array<number>(game.options.dice).fill(0)} roll={roll?.version} />
      <p class="tally">
        <SeatName game={game} seat={seat} /> <strong>{figure}</strong> {label}
      </p>
    </div>
  );
}
