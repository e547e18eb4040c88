// The viewer's controls. The three buttons stay where they are, and the room above them has whatever is of use now.
import { Button, Countdown, Moves, type Move, type SurfaceProps } from 'parlour/board';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { mayBeShortcut } from '../../ui/keys.ts';
import { decisionOf, isFirstBet, mustAct, potOf, sizesOf, within, type Sizes } from './decision.ts';
import type { Holdem } from './history.ts';
import { chips, fewChips } from './wording.ts';

type Props = SurfaceProps<Holdem> & { you: number };

/** State that lasts for one decision. */
function useForDecision<T>(decision: number): [T | undefined, (value: T | undefined) => void] {
  const [kept, keep] = useState<{ decision: number; value: T | undefined }>();
  return [kept?.decision === decision ? kept.value : undefined, (value) => keep({ decision, value })];
}

/** `children` are shown above the buttons while the viewer has nothing to prepare. */
export function Betting({ game, events, play, hint, you, children }: Props & { children: ComponentChildren }): VNode {
  const { view } = game;
  const decision = decisionOf(events, you);
  const legal = (name: string): Move<Holdem> | undefined => game.legalMoves.find(({ move }) => move === name);
  const [fold, stay] = [legal('fold'), legal('check') ?? legal('call')];

  const [isTicked, setTicked] = useForDecision<boolean>(decision);
  const checkOrFold = isTicked && (legal('check') ?? fold);
  useLayoutEffect(() => {
    if (!checkOrFold) return;
    setTicked(false);
    play(checkOrFold);
  });

  const isTurn = mustAct(game, you);
  const sizes = isTurn ? sizesOf(view, you) : undefined;
  const [entered, enter] = useForDecision<string>(decision);
  const advised = hint?.move === 'raise' ? String(hint.to) : undefined;
  useLayoutEffect(() => void (advised && enter(advised)), [advised]);
  const text = entered ?? String(sizes?.least);
  const to = Number(text);
  const isValid = !!sizes && Number.isInteger(to) && within(to, sizes) === to;
  const raise = isValid && !!legal('raise') && (() => play({ move: 'raise', to }));

  const isWaiting = game.turn !== you && view.street && view.inHand[you] && !view.allIn[you] && game.turn !== null;
  const verb = isFirstBet(view) && view.street ? 'Bet' : 'Raise to';
  return (
    <>
      <div class="holdem-tray">
        {sizes ? (
          <Sizing {...{ sizes, text, isValid, verb }} step={view.smallBlind} onChange={enter} onEnter={raise} />
        ) : isWaiting ? (
          <div class="holdem-tick" data-repeatable>
            <Button shortcut="X" pressed={!!isTicked} onPress={() => setTicked(!isTicked)}>
              Check/fold
            </Button>
          </div>
        ) : (
          children
        )}
      </div>
      <p class="holdem-unseen" aria-live="polite">
        {isTurn &&
          `${view.toCall ? `${chips(view.toCall)} to call` : 'You can check'}. The pot is ${chips(potOf(view))}.`}
      </p>
      <Moves>
        <Button shortcut="F" hinted={hint?.move === 'fold'} onPress={fold && (() => play(fold))}>
          Fold
        </Button>
        <Button primary shortcut="C" hinted={!!hint && hint.move === stay?.move} onPress={stay && (() => play(stay))}>
          {!isTurn ? 'Check/call' : view.toCall === 0 ? 'Check' : callLabel(view.toCall, view.stacks[you])}
        </Button>
        <Button primary shortcut="R" hinted={!!advised} onPress={raise}>
          {isValid ? `${to === sizes.allIn ? 'All in' : verb} ${fewChips(to)}` : verb.replace(' to', '')}
        </Button>
      </Moves>
    </>
  );
}

function callLabel(toCall: number, stack: number | undefined): string {
  return `Call ${fewChips(toCall)}${toCall === stack ? ', all in' : ''}`;
}

const PRESETS = [
  ['least', 'Min', 'M'],
  ['halfPot', '½ pot', 'H'],
  ['pot', 'Pot', 'P'],
  ['allIn', 'All in', 'A'],
] as const;

interface SizingProps {
  sizes: Sizes;
  /** As it was typed, which may be no amount at all. */
  text: string;
  isValid: boolean;
  verb: string;
  step: number;
  onChange: (text: string) => void;
  onEnter: (() => void) | false;
}

/** These only choose an amount, so that no slip of a finger bets it. */
function Sizing({ sizes, text, isValid, verb, step, onChange, onEnter }: SizingProps): VNode {
  const { least, allIn } = sizes;
  const to = within(Number(text) || 0, sizes);
  const field = useDigits();
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === 'Enter' && onEnter) onEnter();
    if (key === 'Escape') field.current?.blur();
  };
  return (
    <div class="holdem-sizing" role="group" aria-label="How much">
      <div class="holdem-presets">
        {PRESETS.map(([size, label, shortcut]) => (
          <Button
            key={size}
            shortcut={shortcut}
            pressed={isValid && to === sizes[size] && (to < allIn || size === 'allIn')}
            onPress={() => onChange(String(sizes[size]))}
          >
            {label}
          </Button>
        ))}
      </div>
      {/* Its stops are whole small blinds, and its ends lie just beyond the limits so that both can be reached. */}
      <input
        type="range"
        aria-label={`${verb}, by slider`}
        aria-valuetext={chips(to)}
        min={Math.floor(least / step) * step}
        max={Math.ceil(allIn / step) * step}
        step={step}
        value={to}
        onInput={({ currentTarget }) => onChange(String(within(currentTarget.valueAsNumber, sizes)))}
        onKeyDown={onKeyDown}
      />
      <input
        ref={field}
        type="number"
        inputMode="numeric"
        aria-label={verb}
        aria-invalid={!isValid}
        min={least}
        max={allIn}
        value={text}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <p class="holdem-limits" role="status">
        {!isValid && `A whole number from ${chips(least)} to ${chips(allIn)}`}
      </p>
    </div>
  );
}

/** For a field that takes the focus when a digit is typed anywhere else, so that an amount needs no Tab. */
function useDigits(): RefObject<HTMLInputElement | null> {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      if (/^\d$/.test(event.key) && mayBeShortcut(event)) field.current?.focus();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  }, []);
  return field;
}

/** One button both ways, so that it keeps the focus. */
export function SitOut({ game, play, you }: Props): VNode {
  const move = game.legalMoves.find(({ move }) => move === 'sitOut');
  const isAway = game.view.away[you];
  const until = (game.timers as Record<string, string | undefined>)[`away${you}`];
  return (
    <div class="holdem-corner bottom right">
      {isAway && until && (
        <span>
          Seat kept <Countdown until={until} />
        </span>
      )}
      <Button primary={isAway} onPress={move && (() => play({ move: 'sitOut', away: !isAway }, { anyTime: true }))}>
        {isAway ? 'I’m back' : 'Sit out'}
      </Button>
    </div>
  );
}
