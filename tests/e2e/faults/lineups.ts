// All that a run plays. Each lineup hands its games to the auditor, and is true if it went as planned.
import { addNotes, ban, block, erase, linkedPlayer } from './errands.ts';
import { gather, invite, quickMatch, rematch } from './meeting.ts';
import { playTable } from './openTable.ts';
import { signUp } from './players.ts';
import { playGame, seated } from './playGame.ts';

/** In seconds, the shortest that a game may have. */
const SHORT_CLOCK = 5;

/** `meet` gives the ledgers of games that have started. */
function lineup(meet, { rematched, ...manner } = {}) {
  return async (run, random) => {
    const play = async (ledger) => {
      let isWhole = await playGame(run, random, ledger, manner);
      const people = seated(run, ledger).filter(Boolean);
      if (isWhole && rematched) {
        const next = await rematch(run, ledger, people);
        isWhole = await playGame(run, random, next, manner);
        run.auditor.add(next);
      }
      if ('queue' in ledger.terms) run.idle.push(...people);
      run.auditor.add(ledger);
      return isWhole;
    };
    return (await Promise.all((await meet(run, random)).map(play))).includes(true);
  };
}

const among = (settings, manner?) => lineup((run, random) => gather(run, random, settings), manner);
const amongNew = (newcomer, settings, manner?) =>
  lineup((run, random) => gather(run, random, settings, () => newcomer(run, random)), manner);
const queued = (queue, manner?, terms?) => lineup((run, random) => quickMatch(run, random, queue, terms), manner);

/** `length` stretches the games. Meeting and ending cost as much as fifty moves, so a long run plays longer ones. */
export function lineupsOf(length: number) {
  const pig = { rules: 'pig', options: { target: 20 * length } };
  const shortPig = { rules: 'pig', options: { target: 20 } };
  const sealed = { rules: 'sealed', options: { rounds: 4 * length } };
  const timed = { rules: 'timed', players: 3, options: { target: 8 * length, seconds: 1 } };
  // Until a move has made it into a window, each game has a wider one. A slow machine needs that.
  let seconds = 1;
  const withWindow = (run) => ({
    ...timed.options,
    seconds: run.tally.counts['move out of turn'] ? 1 : (seconds += 2),
  });
  const oneDeal = length === 1;
  const threeAtPig = { rules: 'pig', players: 3 };
  return {
    'rated pig': among({ ...pig, rated: true }, { watched: true, rematched: true }),
    'rated pig for three': among({ ...pig, players: 3, rated: true }, { listening: true }),
    'pig with bots': among({ ...pig, players: 4, bots: ['easy', 'hard'], options: { target: 50, dice: 2 } }),
    'pig on a clock': among(
      { ...shortPig, players: 3, rated: true, turnSeconds: SHORT_CLOCK },
      { watched: true, dawdling: true },
    ),
    'pig left to the sweep': among({ rules: 'pig', rated: true, turnSeconds: SHORT_CLOCK }, { walksAway: true }),
    'pig by invitation': lineup((run, random) => invite(run, random, pig)),
    'pig on second devices': amongNew(linkedPlayer, pig),
    'pig until a ban': amongNew(signUp, threeAtPig, { interrupt: ban }),
    'pig until an erasure': amongNew(signUp, threeAtPig, { interrupt: erase }),
    rummy: among({ rules: 'rummy', visibility: 'public' }, { watched: true }),
    'rummy with a bot': among({ rules: 'rummy', bots: ['medium'] }, { rematched: true }),
    'basic rummy': among(
      { rules: 'basic-rummy', players: 3, bots: ['medium'], options: { target: oneDeal ? 0 : 200 } },
      { listening: true },
    ),
    'gin rummy': among(
      { rules: 'gin-rummy', bots: ['easy'], options: { target: oneDeal ? 0 : 200 } },
      { watched: true },
    ),
    'bids at once': among({ ...sealed, players: 4 }, { watched: true, rematched: true }),
    'bids on a clock': among(
      { rules: 'sealed', players: 3, options: { rounds: 4 }, turnSeconds: SHORT_CLOCK },
      { dawdling: true },
    ),
    'timers and undo': lineup(
      (run, random) => gather(run, random, { ...timed, options: withWindow(run), turnSeconds: 60 }),
      { watched: true },
    ),
    'banks and default moves': among(
      { ...timed, options: { target: 8, seconds: 1 }, turnSeconds: SHORT_CLOCK, bankSeconds: 1 },
      { dawdling: true },
    ),
    'quick pairs': queued({ rules: 'sealed', players: 2 }),
    'quick threes': queued({ rules: 'sealed', players: 3 }),
    'a named queue': queued(
      { rules: 'sealed', players: 2, queue: 'long' },
      { watched: true },
      { options: { rounds: 12, knockOut: false } },
    ),
    "hold'em": (run, random) =>
      playTable(run, random, 20 + 10 * length).then((ledger) => (run.auditor.add(ledger), true)),
    'a block': (run, random) => block(run, random).then(() => true),
    notes: (run) => addNotes(run).then(() => true),
  };
}
