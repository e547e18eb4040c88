// Holds all that a reader was shown against the replay, in two ways. It must equal what the rules show that reader. And,
// whatever the rules show, it must name no card that the state then had in another hand or in the stock.
import { eventOf } from '../../../lib/engine/event.ts';
import { legalMovesOf, viewOf } from '../../../lib/engine/match.ts';
import { CARD_IDS, cardName } from '../../../lib/rules/cards.ts';

const json = JSON.stringify;
const words = (text) => new Set(text.split(/\s+/));

/** In a card game any number is taken for a card, unless it is alone in one of these fields or listed in one of the next. */
const COUNTS = words(`version rulesVersion seat turn you creator winner points target turnSeconds bankSeconds
  incrementSeconds missesAllowed botSeconds erasedMessages status retryAfterSeconds deck discard_count opponent_hand deal deadwood rank meld
  handNumber button smallBlindSeat bigBlindSeat smallBlind bigBlind ante minChips maxChips pauseSeconds chips score pot to
  toCall minRaise potRaise maxRaise`);
const LISTS = words(`awaiting scores banks winners ranks ratingChanges ratingsAfter seats hand_counts deadwood stacks
  antes bets paid won uncalled`);
const CARD_NAME = new RegExp(CARD_IDS.map(cardName).join('|'), 'gi');
const idOfName = (name) => CARD_IDS.find((id) => cardName(id).toLowerCase() === name.toLowerCase());

/** The ids of the cards that are anywhere in a value: as a number, as `[rank, suit, id]`, or by name. */
function cardsIn(value, rules, field = '') {
  if (typeof value === 'number') return COUNTS.has(field) ? [] : [value];
  if (typeof value === 'string') return / of /i.test(value) ? (value.match(CARD_NAME) ?? []).map(idOfName) : [];
  if (!Array.isArray(value)) return Object.entries(value ?? {}).flatMap(([name, each]) => cardsIn(each, rules, name));
  if (LISTS.has(field)) return value.flatMap((each) => (typeof each === 'number' ? [] : cardsIn(each, rules)));
  const [rank, suit, id] = value;
  const isCard = rules !== 'holdem' && value.length === 3 && id === (rank - 1) * 4 + suit + 1;
  return isCard ? [id] : value.flatMap((each) => cardsIn(each, rules));
}

const others = (hands, seat) => hands.filter((_, each) => each !== seat).flat();
const inRummy = ({ deck, hands }, seat) => [...deck, ...others(hands, seat)];

/** By the id of the rules, the cards of a state that a seat may not see. */
const HIDDEN = {
  rummy: ({ cards }, seat) => inRummy(cards, seat).map(([, , id]) => id),
  'basic-rummy': inRummy,
  'gin-rummy': inRummy,
  holdem({ board, players }, seat) {
    const open = players.filter(({ isShown, last }, each) => each === seat || (isShown && last !== 'fold'));
    return CARD_IDS.filter((id) => !board.includes(id) && !open.some(({ cards }) => cards.includes(id)));
  },
};

export function auditViews({ shown }, { record: { rules, events }, moments }) {
  const seatAt = (version, playerId) => {
    const seat = moments[version].holders.findIndex((holder) => playerId && holder?.playerId === playerId);
    return seat < 0 ? null : seat;
  };

  function hiddenAt(version, playerId) {
    const { position, holders } = moments[version];
    if (position.state === null) return CARD_IDS;
    const seat = seatAt(version, playerId);
    // The cards of a seat are those of whoever had it at the deal.
    const isDealtIn =
      rules !== 'holdem' || events.slice(holders[seat]?.since, version).some(({ type }) => type === 'deal');
    return HIDDEN[rules](position.state, isDealtIn ? seat : null);
  }

  /** An event may name a card that it hides or lays open, and the end of a deal shows every hand. */
  function hiddenIn({ version, dealEnded }, playerId) {
    if (rules === 'holdem') return hiddenAt(version, playerId);
    const before = dealEnded ? moments[version - 1].position.state.deck : hiddenAt(version - 1, playerId);
    return hiddenAt(version, playerId).filter((id) => before.includes(id));
  }

  function leaks(part, hidden) {
    const cards = HIDDEN[rules] ? cardsIn(part, rules) : [];
    const secret = cards.length > 0 ? hidden() : [];
    return cards.filter((id) => secret.includes(id));
  }

  const checked = new Set();
  function auditEvent(event, playerId) {
    const text = json(event);
    // A Record leaves out the offer of a rematch.
    if (event.type === 'rematch' || checked.size === checked.add(playerId + text).size) return [];
    if (!moments[event.version]) return [`rewritten: ${text}`];
    const leaked = leaks(event, () => hiddenIn(event, playerId));
    if (leaked.length > 0) return [`card shown: ${leaked} to ${playerId} in ${text}`];
    const replayed = eventOf(moments[event.version].step, seatAt(event.version, playerId));
    return text === json(replayed) ? [] : [`rewritten: ${text}, where the replay gives ${playerId} ${json(replayed)}`];
  }

  function auditRest(game, playerId) {
    const version = Math.min(game.version, events.length);
    const leaked = leaks(game, () => hiddenAt(version, playerId));
    if (leaked.length > 0) return [`card shown: ${leaked} to ${playerId} in ${json(game)}`];
    const match = moments[version];
    // A seat that is only kept for a guest is theirs too, so before play the Record cannot say who had which.
    if (match.position.state === null) return game.view === null ? [] : [`wrong view: ${json(game.view)} before play`];
    const you = seatAt(version, playerId);
    const legalMoves = legalMovesOf(match, match.position.out.includes(you) ? null : you);
    const [got, wanted] = [
      json([game.you, game.legalMoves, game.view]),
      json([you, legalMoves, viewOf(match, you, legalMoves)]),
    ];
    return got === wanted ? [] : [`wrong view: ${got} to ${playerId} at ${version}, where the replay gives ${wanted}`];
  }

  return shown.flatMap(({ playerId, game: { events: news, ...rest } }) => [
    ...auditRest(rest, playerId),
    ...news.flatMap((event) => auditEvent(event, playerId)),
  ]);
}

/** A row of a list, a push of `watchMe` or the game in a notice. It needs no replay, since it may hold no card at all. */
export function auditSummary(game, playerId?: string): string[] {
  const cards = HIDDEN[game.rules] ? cardsIn(game, game.rules).filter((id) => CARD_IDS.includes(id)) : [];
  const isAnothers = game.you !== null && (!playerId || game.seats[game.you]?.playerId !== playerId);
  return [
    ...(cards.length > 0 ? [`${game.id} card shown: ${cards} in the summary ${json(game)}`] : []),
    ...(isAnothers ? [`${game.id} wrong view: the summary for seat ${game.you} to ${playerId}`] : []),
  ];
}

/** The soak makes no illegal move, so no refusal has cause to name a card. */
export function auditRefusal(path: string, problem): string[] {
  return cardsIn(problem, '').length > 0 ? [`${path} card shown: ${json(problem)}`] : [];
}
