// The end of a round, from the contract alone: the two moves that ended it, and all that the last one showed.
import type { VNode } from 'preact';
import { nameAt } from '../../game/wording.ts';
import { rulesEntry } from '../../project.ts';
import { labelOf } from '../../ui/words.ts';
import type { AnyGame, GameEvent, SceneProps, Who } from '../board.ts';
import { RoundOver } from '../pieces/RoundOver.tsx';
import type { Fields } from './schema.ts';
import { FieldList } from './Value.tsx';
import { describeEvent, factsOf, filledFieldsOf, headingOf } from './wording.ts';

export const plainInterlude = { follows, Scene, recap: true };

function follows(event: GameEvent, game?: AnyGame): boolean {
  const field = rulesEntry(game?.rules)?.endsRound;
  return !!field && ((event as Fields)[field] ?? false) !== false;
}

function Scene(props: SceneProps): VNode {
  const { game, events } = props;
  const last = events.at(-1) as GameEvent;
  // The last move often answers the one before, as a call does a bid.
  const before = events.at(-2);
  const isAnswered = before && rulesEntry(game.rules)?.moves[before.type] && !follows(before, game);
  const facts = filledFieldsOf(factsOf(last, game));
  const who: Who = (seat) => nameAt(game, seat);
  return (
    <RoundOver {...props}>
      {isAnswered && <p>{describeEvent(before, who, game)}</p>}
      <p>{headingOf(last, who)}.</p>
      <div class="felt plain-view">
        <FieldList game={game} fields={facts.map(([name, part]) => [labelOf(name), part])} />
      </div>
    </RoundOver>
  );
}
