import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import type { Rule } from '../boards/board.ts';
import { boardOf } from '../boards/boardOf.tsx';
import type { RulesEntry } from '../state/catalogue.ts';
import { optionsOf } from '../ui/options.tsx';
import { duration } from '../ui/words.ts';
import { optionsInWords } from './wording.ts';

export function HowToPlay({ game, rules, open }: { game: Game; rules: RulesEntry; open?: boolean }): VNode {
  const own = boardOf(game).howToPlay?.(game);
  return (
    <details class="panel how-to-play" open={open}>
      <summary>How to play</summary>
      {!own && <p>{rules.summary}</p>}
      {[...(own ?? []), ...timeRules(game, rules), ...sharedRules(game, rules)].map(([topic, text]) => (
        <p key={topic} class="rule">
          <strong>{topic}.</strong> {text}
        </p>
      ))}
      <Settings game={game} rules={rules} />
    </details>
  );
}

export function Settings({ game, rules }: { game: Game; rules: RulesEntry }): VNode {
  const facts = [
    ...optionsInWords(optionsOf(rules.options), game.options),
    ['Time for a turn', game.turnSeconds ? duration(game.turnSeconds) : 'No limit'],
    ...(game.bankSeconds ? [['Time bank', duration(game.bankSeconds)]] : []),
    ...(game.incrementSeconds ? [['Bank gains a turn', duration(game.incrementSeconds)]] : []),
    ['Seed and secrets', game.reveal ? 'Shown at the end' : 'Never shown'],
  ];
  return (
    <dl class="settings">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function timeRules({ turnSeconds, bankSeconds, missesAllowed, openTable }: Game, rules: RulesEntry): Rule[] {
  const runs = turnSeconds ? 'once the time for a turn is up' : 'whenever it is their turn';
  const isMovedFor = (turnSeconds || bankSeconds) && rules.hasDefaultMove && missesAllowed > 0;
  const often = missesAllowed > 1 ? `up to ${missesAllowed} times in a row` : 'but not twice in a row';
  const texts = {
    'Time bank':
      bankSeconds && `Each player has one for ${openTable ? 'their whole stay' : 'the whole game'}. It runs ${runs}.`,
    'Out of time': isMovedFor && `The clock makes a move for you if it can, ${often}. Otherwise you are out.`,
    Undo:
      rules.undoableMoves.length > 0 && 'Some moves can be taken back, until something else happens. A clock runs on.',
  };
  return Object.entries(texts).flatMap(([topic, text]) => (text ? [[topic, text]] : []));
}

/** The ways in which any game can end, whatever its own rules. */
function sharedRules({ turnSeconds, bankSeconds, seats, teams, openTable }: Game, { standIns }: RulesEntry): Rule[] {
  const hasClock = turnSeconds ?? bankSeconds;
  if (openTable) {
    const comings = 'Anyone with the link can take an empty seat, and can leave at any time.';
    return [['Coming and going', `${comings} The table closes when the last person has left, and it has no winner.`]];
  }
  const leaves = hasClock ? 'resigns or runs out of time' : 'resigns';
  if (seats.length === 1) return [['Dropping out', `A player who ${leaves} ends the game, and does not win it.`]];
  const idle = hasClock ? 'the last opponent runs out of time without ever moving' : 'nobody moves for 30 days';
  const sides = new Set(teams ?? seats.keys()).size;
  const rest = sides > 1 ? `the last ${teams ? 'team' : 'player'} left wins` : 'the rest play on';
  const standIn = standIns && (seats.length > 2 || sides === 1) ? ' While play goes on, a bot takes their seat.' : '';
  return [
    ['Dropping out', `Whoever ${leaves} is out, and ${rest}.${standIn}`],
    [
      'No winner',
      `Nobody wins if several bots are all that is left, if ${idle}, or if the game reaches 20,000 moves. ` +
        'A game can also be called off when somebody does not turn up for their first move.',
    ],
  ];
}
