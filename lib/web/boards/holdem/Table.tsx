// The oval: the players round it, and the board and the pots in its middle.
import { Avatar, CardBack, classes, duration, Presence, seatColour, SeatName, useTimeLeft } from 'parlour/board';
import { capitalised, seatedAt, type Started, type SurfaceProps } from 'parlour/board';
import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Deed } from '../../../rules/holdem/contract.ts';
import { Cards } from './Cards.tsx';
import { potOf } from './decision.ts';
import { outcomesOf, settledHand, type Holdem } from './history.ts';
import { placesOf } from './places.ts';
import { chips, fewChips, handName, levelOf, potName } from './wording.ts';

interface GameProps {
  game: Started<Holdem>;
}

export function Table({ game, events, sit, children }: SurfaceProps<Holdem> & { children: ComponentChildren }): VNode {
  const settled = settledHand(events);
  const winning = settled ? outcomesOf(settled).flatMap(({ won, five }) => (won > 0 ? five : [])) : [];
  // A seat is freed with its last chip. Its cards stay for the showdown, and the table does not turn under its holder.
  const then = settled ? seatedAt(game, events, settled) : game;
  const bottom = useRef(0);
  bottom.current = game.you ?? bottom.current;
  return (
    <div class="holdem-table">
      <div class="holdem-oval" />
      <Stakes game={game} />
      <ol aria-label="Seats">
        {placesOf(game.seats.length, bottom.current).map(({ seat, x, y, side }) => (
          <li
            key={seat}
            class={`holdem-seat ${side}`}
            style={{ ...seatColour(seat), '--x': x, '--y': y }}
            aria-current={game.turn === seat}
          >
            {game.seats[seat] ? (
              <Player game={game} seat={seat} winning={winning} />
            ) : game.view.shown[seat] && then.seats[seat] ? (
              <Player game={then} seat={seat} winning={winning} gone={settled?.stacks[seat] ? 'Left' : 'No chips'} />
            ) : (
              <Empty seat={seat} sit={sit} />
            )}
          </li>
        ))}
      </ol>
      <Middle game={game} winning={winning} />
      <OwnHand game={game} />
      {children}
    </div>
  );
}

function Stakes({ game: { view, options } }: GameProps): VNode {
  const tournament = 'handsPerLevel' in options && levelOf(view.handNumber, options.handsPerLevel);
  return (
    <>
      <p class="holdem-corner">
        Blinds{' '}
        <b>
          {fewChips(view.smallBlind)}/{fewChips(view.bigBlind)}
        </b>
        {view.ante > 0 && ` Ante ${fewChips(view.ante)}`}
      </p>
      <p class="holdem-corner right">
        {tournament ? (
          <>
            <b>Level {tournament.level}</b> for {tournament.left}
          </>
        ) : (
          view.handNumber > 0 && `Hand ${view.handNumber}`
        )}
      </p>
    </>
  );
}

function Empty({ seat, sit }: { seat: number; sit: SurfaceProps['sit'] }): VNode {
  return sit ? (
    <button type="button" class="holdem-plate" aria-label={`Sit here, in seat ${seat + 1}`} onClick={() => sit(seat)}>
      Sit here
    </button>
  ) : (
    <span class="holdem-plate empty">Empty</span>
  );
}

const DEEDS: Record<Deed, string> = {
  smallBlind: 'Small blind',
  bigBlind: 'Big blind',
  fold: 'Fold',
  check: 'Check',
  call: 'Call',
  bet: 'Bet',
  raise: 'Raise',
};

/** What a seat did last, or why it is not playing. */
function noteOn({ view, seats, status, openTable }: Started<Holdem>, seat: number): string | undefined {
  const deed = view.street && view.lastAction[seat];
  if (view.shown[seat]) return undefined;
  if (seats[seat]?.out) return openTable ? 'Leaving' : 'Out';
  if (view.away[seat] && !view.inHand[seat]) return 'Sitting out';
  if (deed) return DEEDS[deed];
  return status === 'active' && view.street && !view.inHand[seat] ? 'Next hand' : undefined;
}

interface PlayerProps extends GameProps {
  seat: number;
  /** What became of a player whose seat has been freed. */
  gone?: string;
  winning: readonly number[];
}

function Player({ game, seat, gone, winning }: PlayerProps): VNode {
  const { view, you } = game;
  const [stack = 0, bet = 0, won = 0] = [view.stacks[seat], view.bets[seat], view.won[seat]];
  const isIn = view.inHand[seat] || won > 0 || !!view.shown[seat];
  const faces = view.shown[seat] ?? (seat === you ? view.hand : []);
  const note = noteOn(game, seat);
  return (
    <>
      <div class={classes('holdem-plate', { idle: !isIn && (view.street || note), winner: won > 0 })}>
        <Avatar seat={seat} holder={game.seats[seat] ?? null} />
        <SeatName game={game} seat={seat} linked />
        <b title={chips(stack)}>{gone ?? (view.allIn[seat] ? 'All in' : <Amount of={stack} after=" chips" />)}</b>
        {game.turn === seat && game.deadline && <TimeBar game={game} />}
      </div>
      {!gone && <Presence game={game} seat={seat} />}
      {view.button === seat && (
        <span class="holdem-button" role="img" aria-label="Has the button" translate={false}>
          D
        </span>
      )}
      <span class={classes('holdem-hole', { folded: !isIn })}>
        {faces.length > 0 ? (
          <Cards cards={faces} winning={view.shown[seat] ? winning : []} />
        ) : (
          isIn && (
            <span key={view.handNumber} class="holdem-cards" role="img" aria-label="Holds cards">
              <CardBack />
              <CardBack />
            </span>
          )
        )}
      </span>
      {note && (
        // It would cover the viewer's own cards.
        <span
          key={note}
          class={faces.length > 0 ? 'holdem-unseen' : 'holdem-note'}
          data-deed={view.street && view.lastAction[seat]}
        >
          {note}
        </span>
      )}
      {bet > 0 && (
        <span key={bet} class="holdem-bet">
          <Amount of={bet} after=" in front" />
        </span>
      )}
      {won > 0 && (
        <span class="holdem-bet won">
          +<Amount of={won} after=" won" />
        </span>
      )}
    </>
  );
}

/** A number whose meaning is plain from where it lies, and so has to be told to a screen reader. */
function Amount({ of, after }: { of: number; after: string }): VNode {
  return (
    <>
      {fewChips(of)}
      <span class="holdem-unseen">{after}</span>
    </>
  );
}

/** Runs down through the turn, and then again through the bank. The app has the same in figures. */
function TimeBar({ game }: GameProps): VNode {
  const { turn, bank } = useTimeLeft(game);
  const share = turn > 0 ? turn / (game.turnSeconds ?? turn) : bank / (game.banks?.[game.turn ?? 0] || 1);
  return (
    <span class={classes('holdem-time', { 'in-bank': turn === 0 })} style={{ scale: `${Math.min(share, 1)} 1` }} />
  );
}

function Middle({ game: { view, status }, winning }: GameProps & { winning: readonly number[] }): VNode {
  const pot = view.street ? potOf(view) : 0;
  const pots = view.street ? view.pots : [];
  return (
    <div class="holdem-middle">
      <p class="holdem-pot">
        {pot > 0 && status === 'active' && (
          <>
            Pot <b>{chips(pot)}</b>
          </>
        )}
      </p>
      <div class="holdem-board" role="group" aria-label="The board">
        <Cards cards={view.board} winning={winning} />
      </div>
      {pots.length > 1 && (
        <ul class="holdem-pots" aria-label="Pots">
          {pots.map((each, place) => (
            <li key={place} title={capitalised(potName(place))}>
              <span class={pots.length > 4 ? 'holdem-unseen' : undefined}>{place ? 'Side' : 'Main'} </span>
              <b>{fewChips(each.chips)}</b>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** The name of the viewer's hand, and their bank. */
function OwnHand({ game }: GameProps): VNode | null {
  const { view, you, banks, seats, turn, status } = game;
  const left = useTimeLeft(game);
  if (you === null || status !== 'active' || seats[you]?.out) return null;
  const isLive = view.hand.length > 0 && (view.street ? view.inHand[you] : view.shown[you]);
  return (
    <div class="holdem-corner bottom">
      <p class="holdem-hand-name" aria-live="polite">
        {isLive && (
          <>
            <span class="holdem-unseen">Your hand: </span>
            {handName([...view.hand, ...view.board])}
          </>
        )}
      </p>
      {banks && <span>Your bank {duration(Math.ceil(turn === you ? left.bank : (banks[you] ?? 0)))}</span>}
    </div>
  );
}
