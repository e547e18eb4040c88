import { CARD_IDS, suitOf, without } from 'parlour/cards';
import { searchBots, shuffle, type Random, type Seat } from 'parlour/engine';
import { sorted, TWO_OF_CLUBS, type Play } from './cards.ts';
import { giverTo, hearts, SEATS } from './rules.ts';

export const heartsBots = searchBots(hearts, {
  imagine({ seat, options, view, memory }, random) {
    const { played, turn, deal } = memory;
    const isPassing = turn === null;

    // Beyond its own hand, a seat knows where its pass went, and that whoever starts has the two of clubs.
    const gone = played.map(({ card }) => card);
    const known = SEATS.map((each) => {
      if (each === seat) return view.hand;
      const passed = !isPassing && giverTo(each, deal) === seat ? without(view.passed, gone) : [];
      return each === turn && played.length === 0 ? [...new Set([...passed, TWO_OF_CLUBS])] : passed;
    });
    const hands = dealTheRest(known, played, random);

    const passes = SEATS.map((each) => {
      if (each === seat) return view.passed;
      if (isPassing) return view.passing.includes(each) ? [] : sorted(shuffle(hands[each], random).slice(0, 3));
      return each === giverTo(seat, deal) ? view.received : [];
    });
    return { ...memory, target: options.target, hands, passes, taken: view.taken };
  },

  // A game is too long to play out, so a playout ends with the deal, and is judged by the lead over the others.
  roundOf: (state) => state.deal,
  evaluate({ scores, taken }, seat) {
    const totals = scores.map((score, each) => score + taken[each]);
    return totals.reduce((lead, total) => lead + total - totals[seat], 0);
  },
});

/** Fills the hands with the unseen cards, and gives nobody a suit that they failed to follow. */
function dealTheRest(known: number[][], played: Play[], random: Random): number[][] {
  const sizes = SEATS.map((seat) => 13 - played.filter((play) => play.seat === seat).length);
  const holders = [0, 1, 2, 3].map((suit) => SEATS.filter((seat) => !isVoid(seat, suit, played)));
  const seen = [...known.flat(), ...played.map(({ card }) => card)];
  // The suits that the fewest seats can hold go first, so that a deal is seldom stuck.
  const unseen = shuffle(without(CARD_IDS, seen), random).sort(
    (a, b) => holders[suitOf(a)].length - holders[suitOf(b)].length,
  );

  const hands = known.map((hand) => [...hand]);
  // One place for each card that a hand lacks.
  const places = shuffle(
    SEATS.flatMap((seat) => Array<Seat>(sizes[seat] - known[seat].length).fill(seat)),
    random,
  );
  for (const card of unseen) {
    const place = places.findIndex((seat) => holders[suitOf(card)].includes(seat));
    if (place < 0) return dealTheRest(known, played, random);
    hands[places[place]].push(card);
    places.splice(place, 1);
  }
  return hands.map(sorted);
}

function isVoid(seat: Seat, suit: number, played: Play[]): boolean {
  const ledTo = (index: number) => suitOf(played[index - (index % 4)].card);
  return played.some((play, index) => play.seat === seat && ledTo(index) === suit && suitOf(play.card) !== suit);
}
