// Holds what the outside sent and was told against what the table has afterwards. Each fault begins with its kind.
import { decisionsOf } from '../../../lib/engine/decisions.ts';
import { LIFE_EVENTS } from '../../../lib/engine/position.ts';
import { verifyRecord } from '../../../lib/engine/verify.ts';
import { auditViews } from './auditViews.ts';
import type { Ledger } from './history.ts';
import { findSoakRules, replayRecord } from './replay.ts';

const json = JSON.stringify;
const describeMove = ({ move }) => json(move, Object.keys(move).sort());
const seatsOf = ({ seat, seats = [seat] }) => seats;
const isMove = ({ type, seat }) => seat !== null && !LIFE_EVENTS.includes(type);

/** `stored` has the finished `game`, its `record` and its `messages`. */
export function auditGame(ledger: Ledger, stored): string[] {
  const { verdict, reason } = verifyRecord(stored.record, findSoakRules);
  if (verdict !== 'verified') return [`${ledger.id} unverified: ${reason}`];
  const whole = { ...stored, moments: replayRecord(stored.record) };
  const seats = stored.game.openTable ? [auditJoins] : [auditSeats, auditBanks];
  const audits = [
    auditMoves,
    ...seats,
    auditViews,
    auditSeed,
    auditClocks,
    auditTerms,
    auditSequel,
    auditChat,
    auditEnding,
  ];
  return audits.flatMap((audit) => audit(ledger, whole)).map((fault) => `${ledger.id} ${fault}`);
}

/**
 * A move that was made is its player's first after the version that it was sent with, and under `turn` the very next
 * event. A doubled one is in the Record a second time, where no request leads to it.
 */
function auditMoves({ moves, resigned }: Ledger, { record: { rules, events, seats }, moments }) {
  const { awaiting } = findSoakRules(rules);
  const made = events.filter(isMove).flatMap(({ type, seat, version, timedOut, played = { move: type } }) => {
    const { holders, position } = moments[version - 1];
    const playerId = holders[seat]?.playerId;
    return playerId && !position.out.includes(seat) ? { playerId, version, timedOut, move: played } : [];
  });
  const matches = moves.map((sent) => {
    const next = made.find(({ playerId, version }) => playerId === sent.playerId && version > sent.version);
    const isInPlace = next && !next.timedOut && (awaiting || next.version === sent.version + 1);
    return { ...sent, stored: isInPlace && describeMove(next) === describeMove(sent) ? next : null };
  });
  const faults = matches.flatMap(({ stored, acknowledged, version, ...sent }) => {
    // A move that came too late for one window may be made in the next. And whoever has sat down anew cannot repeat one.
    const hasSatDownAgain = () =>
      events.slice(version).some(({ type, playerId }) => type === 'join' && playerId === sent.playerId);
    const isExplained = () =>
      matches.some((it) => it.stored === stored && it.acknowledged && (it.version > version || hasSatDownAgain()));
    if (acknowledged ? stored : !stored || isExplained()) return [];
    return `${stored ? 'refused but stored' : 'lost'}: ${describeMove(sent)} by ${sent.playerId} on ${version}`;
  });
  const unclaimed = made.filter((move) => !move.timedOut && !matches.some(({ stored }) => stored === move));
  return [
    ...faults,
    ...unclaimed.map((move) => `never sent: ${describeMove(move)} as event ${move.version}`),
    ...resigned.filter((seat) => !seats[seat].out).map((seat) => `lost: the resignation of ${seat}`),
  ];
}

/** At an open table. The coins show a seat that was taken twice. */
function auditJoins({ people }: Ledger, { moments }) {
  return people
    .filter(({ id, seat }) => seat !== null && !moments.some(({ holders }) => holders[seat]?.playerId === id))
    .map(({ id, seat }) => `wrong seat: ${id} was given ${seat}`);
}

function auditSeats({ people, alsoIn }: Ledger, { record: { seats, fairness } }) {
  const faults = people.flatMap(({ id, seat, commitment }) => {
    if (seats.findIndex(({ playerId }) => playerId === id) !== (seat ?? -1))
      return `wrong seat: ${id} was given ${seat}`;
    const isKept = seat === null || (fairness.nonces[seat] === id && fairness.commitment === commitment);
    return isKept ? [] : `wrong nonce or commitment: seat ${seat}`;
  });
  const untold = seats.filter(({ playerId }) => playerId && !people.some(({ id }) => id === playerId));
  return [
    ...faults,
    ...untold.map(({ playerId }) => `seated unawares: ${playerId}`),
    ...alsoIn.map((id) => `in two quick matches: also ${id}`),
  ];
}

function auditSeed({ hashes }: Ledger, { game, record: { events, fairness } }) {
  const shownAt = hashes.get(fairness.seed) ?? Infinity;
  return shownAt < (game.reveal ? events.length : Infinity)
    ? [`seed shown: at version ${shownAt} of ${events.length}`]
    : [];
}

function auditClocks({ deadlines }: Ledger, { record: { events }, moments }) {
  const isBeforeDeadline = (event) =>
    seatsOf(event).some((seat) => event.at < deadlines.get(`${event.version - 1} ${seat}`));
  const isBeforeItsTime = ({ type, version, at }) =>
    moments[version - 1].position.timers?.some(({ name, since, ms }) => name === type && Date.parse(at) < since + ms);
  return [
    ...events
      .filter((it) => (it.type === 'timeout' || it.timedOut) && isBeforeDeadline(it))
      .map((it) => `timed out early: ${json(it)}`),
    ...events.filter(isBeforeItsTime).map((event) => `timer fired early: ${json(event)}`),
  ];
}

/** A bank never grows, and pays only for time past its turns. An outage may let it off some of that. */
function auditBanks({ shown }: Ledger, { game: { turnSeconds, bankSeconds, seats }, moments }) {
  if (!bankSeconds) return [];
  const owed = [seats.map(() => 0)];
  for (const [index, { position }] of moments.slice(1).entries()) {
    const debts = [...owed[index]];
    for (const { seat, since } of decisionsOf(moments[index].position)) {
      const runsOn = decisionsOf(position).some((it) => it.seat === seat && it.since === since);
      if (!runsOn) debts[seat] += Math.max(0, position.at - since - 1000 * turnSeconds);
    }
    owed.push(debts);
  }
  const isWrong = (version) => (left, seat) =>
    left > bankSeconds || Math.round(1000 * (bankSeconds - left)) > (owed[version] ?? owed.at(-1))[seat];
  return shown
    .filter(({ game }) => game.banks.some(isWrong(game.version)))
    .map(({ game }) => `wrong bank: ${game.banks} at version ${game.version}`);
}

/** What `beforeCreate` or a queue has set. */
function auditTerms({ terms }: Ledger, { game }) {
  return Object.entries({ metadata: { rules: game.rules }, ...terms })
    .filter(([field, value]) => json(game[field]) !== json(value))
    .map(([field]) => `wrong terms: its ${field} is ${json(game[field])}`);
}

function auditSequel({ rematches }: Ledger, { game }) {
  const given = [...rematches].join();
  return given === (game.rematchId ?? '') ? [] : [`wrong rematch: ${game.rematchId}, but players got [${given}]`];
}

/** `auditErasure` has what an erased player said. */
function auditChat({ messages: all, heard, erased }: Ledger, { messages }) {
  const sent = all.filter(({ playerId }) => !erased.some(({ id }) => id === playerId));
  const line = ({ id, playerId, text }) => `${id} from ${playerId}: ${text}`;
  const [stored, acknowledged] = [messages, sent.filter(({ id }) => id !== null)].map((list) => list.map(line));
  const shown = new Set([...acknowledged, ...heard.map(line)]);
  return [
    ...[...shown].filter((each) => !stored.includes(each)).map((each) => `message lost: ${each}`),
    ...stored.filter((each) => !acknowledged.includes(each)).map((each) => `message never sent: ${each}`),
  ];
}

/** An ending may be told more than once, but always under one id. */
function auditEnding({ endings }: Ledger, { game, record }) {
  const told = new Set(endings.map((ending) => json(ending)));
  const isTrue = told.size === 1 && json(endings[0].result) === json(record.result);
  const came = record.seats.filter((seat) => seat && !absenteesOf(record).includes(seat.playerId));
  const hasLoser = came.some(({ out }) => out) && came.some(({ out }) => !out);
  const counts = game.rated && (record.result.reason !== 'abandoned' || hasLoser);
  return [
    ...(isTrue ? [] : [told.size === 0 ? 'ending not told: no notice came' : `ending mistold: ${[...told]}`]),
    ...(counts === (game.ratingChanges !== null) ? [] : [`wrongly counted: changes of ${json(game.ratingChanges)}`]),
  ];
}

/** The players who ran out of time before their first move, and whom ratings leave out. */
export function absenteesOf({ events, seats }): string[] {
  const firstOf = (seat) => events.find((it) => (isMove(it) || it.type === 'timeout') && seatsOf(it).includes(seat));
  return seats.filter((holder, seat) => holder && firstOf(seat)?.type === 'timeout').map(({ playerId }) => playerId);
}

/** Nothing that names an erased player may be left. `wallets` has what is stored for each of them. */
export function auditErasure({ id, erased }: Ledger, { game, record, messages, wallets }): string[] {
  const text = json([game, record]);
  const isLeft = (player, index) =>
    text.includes(player.name) || messages.some(({ playerId }) => playerId === player.id) || wallets[index];
  return erased.filter(isLeft).map((player) => `${id} not erased: ${player.id}`);
}

/** `games` are all that started with this player in a seat. `listed` are the ids of those that their list shows. */
export function auditPlayer(id: string, games, { listed, ratings }): string[] {
  const counted = {};
  for (const { rules, seats, ratingChanges } of games.filter(
    (game) => game.ratingChanges && !game.absent?.includes(id),
  )) {
    counted[rules] ??= { rating: 1500, games: 0 };
    counted[rules].rating += ratingChanges[seats.findIndex(({ playerId }) => playerId === id)];
    counted[rules].games++;
  }
  const standing = ({ rating, games: count } = {}) => `${rating} after ${count} games`;
  const miscounted = Object.keys({ ...counted, ...ratings })
    .filter((rules) => standing(ratings[rules]) !== standing(counted[rules]))
    .map((rules) => `${id} wrong rating: ${standing(ratings[rules])}, but the games give ${standing(counted[rules])}`);
  const [shown, played] = [listed, games.map((game) => game.id)].map((ids) => ids.toSorted().join());
  return shown === played ? miscounted : [...miscounted, `${id} wrong list: [${shown}], but they played [${played}]`];
}
