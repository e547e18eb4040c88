import type { GameEvent, Move } from 'parlour/client';
import type { VNode } from 'preact';
import { Button } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import type { Started, Story, SurfaceProps } from '../board.ts';
import { Seat } from '../Seat.tsx';
import { Die } from './Die.tsx';
import { isWipeOut } from './wording.ts';

const MOST_IN_ONE_COLUMN = 4;

export function Surface({ game, events, play, hint }: SurfaceProps<'pig'>): VNode {
  const button = (name: Move<'pig'>['move']): { onPress: (() => void) | undefined; hinted: boolean } => {
    const move = game.legalMoves.find((legal) => legal.move === name);
    return { onPress: move && (() => play(move)), hinted: hint?.move === name };
  };
  const isActive = game.status === 'active';
  return (
    <>
      <ul class={classes('seats lanes', { crowded: game.seats.length > MOST_IN_ONE_COLUMN })}>
        {game.seats.map((_, seat) => (
          <Lane key={seat} game={game} seat={seat} />
        ))}
      </ul>
      {isActive && <Tray game={game} events={events} />}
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
function Lane({ game, seat }: { game: Started<'pig'>; seat: number }): VNode {
  const { scoreTotal = 0, turnTotal = 0 } = game.view.players[seat] ?? {};
  const { target } = game.options;
  const share = (points: number): string => `${Math.min(100, (100 * points) / target)}%`;
  const score = (
    <>
      {turnTotal > 0 && <em>+{turnTotal}</em>} {scoreTotal}
      <small> / {target}</small>
    </>
  );
  return (
    <Seat game={game} seat={seat} score={score}>
      <span class="track">
        <span class="at-stake" style={{ width: share(scoreTotal + turnTotal) }} />
        <span class="banked" style={{ width: share(scoreTotal) }} />
      </span>
    </Seat>
  );
}

function Tray({ game: { view, options, turn }, events }: Story<'pig'>): VNode {
  const dice = view.lastRoll ?? Array<number>(options.dice).fill(0);
  const roll = events.findLast(({ type }) => type === 'roll');
  const [figure, label] = tallyOf(events.at(-1), view.players[turn ?? 0]?.turnTotal ?? 0);
  return (
    <div class="tray">
      {/* A new key starts the tumble again, even for the same face. */}
      <div key={roll?.version} class={classes('dice', { rolled: roll })}>
        {dice.map((face, index) => (
          <Die key={index} face={face} />
        ))}
      </div>
      <p class="tally">
        <strong>{figure}</strong> {label}
      </p>
    </div>
  );
}

function tallyOf(last: GameEvent<'pig'> | undefined, turnTotal: number): [figure: string, label: string] {
  if (last?.type === 'hold') return [`+${last.banked}`, 'banked'];
  if (last?.type === 'roll' && last.bust) return ['Bust', isWipeOut(last.dice) ? 'back to 0' : 'turn lost'];
  return [String(turnTotal), 'at stake'];
}
