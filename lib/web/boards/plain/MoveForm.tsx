// The controls for one move: buttons for a few forms, pickers for many, and fields for an open move.
import type { ComponentChildren, VNode } from 'preact';
import { cardOf } from '../../../rules/deck.ts';
import { Button } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { Select } from '../../ui/fields.tsx';
import { capitalised, labelOf } from '../../ui/words.ts';
import type { AnyGame } from '../board.ts';
import { draftFrom, FieldsOf } from './Field.tsx';
import { formsWith, pickersFor, type Form, type HandArgument, type Offer } from './offers.ts';
import { partOf, type Fields } from './schema.ts';
import { describeMove, textOf } from './wording.ts';

interface Props {
  game: AnyGame;
  offer: Offer;
  selected: readonly number[];
  hint: Form | undefined;
  /** What the player has entered so far. */
  draft: Fields | undefined;
  onDraft: (draft: Fields) => void;
  /** False while the player must wait. */
  play: ((move: Form) => void) | false;
}

/** A hand of seven or eight is common, and is quicker to play from buttons than from a picker. */
const MAX_BUTTONS = 8;

export function MoveForm(props: Props): VNode {
  const { game, offer, selected, hint, play } = props;
  if (offer.isOpen) return <OpenForm {...props} />;
  const forms = formsWith(offer, selected);
  if (forms.length > MAX_BUTTONS) return <Pickers {...props} forms={forms} />;
  if (offer.fromHand && forms.length <= 1) {
    const [form] = forms;
    return (
      <Button primary hinted={hint?.move === offer.name} onPress={play && form && (() => play(form))}>
        {labelOf(offer.name)}
      </Button>
    );
  }
  return (
    <>
      {forms.map((form) => {
        const label = describeMove(form, game);
        return (
          <Button key={label} hinted={hint && describeMove(hint, game) === label} onPress={play && (() => play(form))}>
            {capitalised(label)}
          </Button>
        );
      })}
    </>
  );
}

/** The button says the whole move, because another player's can take away what was picked. */
function Pickers(props: Props & { forms: readonly Form[] }): VNode {
  const { game, offer, forms, draft = {}, onDraft } = props;
  const { pickers, form } = pickersFor(forms, draft);
  return (
    <Sheet {...props} move={form} label={capitalised(describeMove(form ?? { move: offer.name }, game))}>
      {pickers.map(({ name, choices, chosen }) => (
        <Select
          key={name}
          label={labelOf(name)}
          choices={choices.map((json) => [
            json,
            textOf(partOf(JSON.parse(json), offer.schema.properties?.[name]), game),
          ])}
          value={chosen}
          onChange={(json) => onDraft({ ...draft, [name]: JSON.parse(json) })}
        />
      ))}
    </Sheet>
  );
}

function OpenForm(props: Props): VNode {
  const { game, offer, selected, draft, onDraft } = props;
  const { name, schema, forms, fromHand } = offer;
  const value = draft ?? draftFrom(forms[0] ?? {}, schema);
  const typed = Object.entries(schema.properties ?? {}).filter(([field]) => field !== fromHand?.name);
  const cards = fromHand ? argumentFrom(fromHand, selected) : {};
  return (
    <Sheet {...props} move={cards && { ...value, ...cards, move: name }} label={labelOf(name)}>
      <FieldsOf
        game={game}
        schema={{ ...schema, properties: Object.fromEntries(typed) }}
        value={value}
        onChange={onDraft}
      />
    </Sheet>
  );
}

/** Undefined while too few or too many cards are selected. */
function argumentFrom({ name, schema, fewest, most }: HandArgument, selected: readonly number[]): Fields | undefined {
  if (selected.length < fewest || selected.length > most) return undefined;
  const isList = schema['x-mark'] !== 'card';
  const cards = (isList ? schema.items : schema)?.type === 'array' ? selected.map(cardOf) : selected;
  return { [name]: isList ? cards : cards[0] };
}

interface SheetProps extends Props {
  move: Form | undefined;
  label: string;
  children: ComponentChildren;
}

function Sheet({ offer, hint, play, move, label, children }: SheetProps): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    if (play && move) play(move);
  };
  return (
    <form class="plain-form" aria-label={labelOf(offer.name)} autocomplete="off" onSubmit={submit}>
      {children}
      <button class={classes('button primary', { hinted: hint?.move === offer.name })} aria-disabled={!play || !move}>
        {label}
      </button>
    </form>
  );
}
