// The part of a form for one argument of an open move, made from its schema.
import type { VNode } from 'preact';
import { CARD_IDS, cardOf } from '../../../rules/deck.ts';
import { Button } from '../../ui/Button.tsx';
import { Select } from '../../ui/fields.tsx';
import { OptionField } from '../../ui/options.tsx';
import { capitalised, labelOf } from '../../ui/words.ts';
import type { AnyGame } from '../board.ts';
import { alternativesOf, fits, isFields, partOf, type Fields, type Schema } from './schema.ts';
import { textOf } from './wording.ts';

interface Props<Value = unknown> {
  game: AnyGame;
  label: string;
  schema: Schema;
  value: Value;
  onChange: (value: Value) => void;
}

/** Stands for an optional field that is left out. */
const ABSENT: Schema = { const: undefined };

/** The fields of an object, or a move's arguments. */
export function FieldsOf({ game, schema, value, onChange }: Omit<Props<Fields>, 'label'>): VNode {
  return (
    <>
      {Object.entries(schema.properties ?? {}).map(([name, own]) => (
        <Field
          key={name}
          game={game}
          label={labelOf(name)}
          schema={isOptional(schema, name) ? { anyOf: [ABSENT, own] } : own}
          value={name in value ? value[name] : own.default}
          onChange={(next) => onChange({ ...value, [name]: next })}
        />
      ))}
    </>
  );
}

function Field(props: Props): VNode | null {
  const { game, label, schema, value, onChange } = props;
  if ('const' in schema) return null;
  const choices = choicesOf(schema, game);
  if (choices) {
    const nameOf = (choice: unknown): string => capitalised(textOf(partOf(choice, schema), game));
    const named = choices.map((each) => [JSON.stringify(each), nameOf(each)] as const);
    const choose = (json: string): void => onChange(choices.find((each) => JSON.stringify(each) === json));
    return <Select label={label} choices={named} value={JSON.stringify(value)} onChange={choose} />;
  }
  if (schema.anyOf ?? schema.oneOf) return <Union {...props} />;
  if (schema.type === 'array') return <List {...props} value={Array.isArray(value) ? value : []} />;
  if (schema.properties) {
    return (
      <fieldset class="plain-group">
        <legend>{label}</legend>
        <FieldsOf {...props} value={isFields(value) ? value : {}} />
      </fieldset>
    );
  }
  if (!['string', 'number', 'integer', 'boolean'].includes(schema.type ?? '')) return <JsonField {...props} />;
  return <OptionField schema={{ ...schema, description: label }} value={value} onChange={onChange} />;
}

function Union(props: Props): VNode {
  const { game, label, schema, value, onChange } = props;
  const kinds = alternativesOf(schema);
  const kind = kinds.find((each) => fits(value, each)) ?? {};
  return (
    <>
      <Select
        label={`${label}: kind`}
        choices={kinds.map((each) => [kinds.indexOf(each), kindName(each)])}
        value={kinds.indexOf(kind)}
        onChange={(place) => onChange(blankOf(kinds[place] ?? {}, game))}
      />
      {kind.type !== 'null' && <Field key={kinds.indexOf(kind)} {...props} schema={kind} />}
    </>
  );
}

/** It grows and shrinks at its end, so that what has been typed stays in its place. */
function List({ game, label, schema, value, onChange }: Props<readonly unknown[]>): VNode {
  const { prefixItems = [], items, minItems = 0, maxItems = items ? Infinity : prefixItems.length } = schema;
  const schemaAt = (place: number): Schema => prefixItems[place] ?? items ?? {};
  const add = (): void => onChange([...value, blankOf(schemaAt(value.length), game)]);
  return (
    <fieldset class="plain-group">
      <legend>{label}</legend>
      {value.map((item, place) => (
        <Field
          key={place}
          game={game}
          label={`${label} ${place + 1}`}
          schema={schemaAt(place)}
          value={item}
          onChange={(next) => onChange(value.with(place, next))}
        />
      ))}
      {minItems < maxItems && (
        <div class="buttons" data-repeatable>
          <Button onPress={value.length < maxItems && add}>Add</Button>
          <Button onPress={value.length > minItems && (() => onChange(value.slice(0, -1)))}>Remove last</Button>
        </div>
      )}
    </fieldset>
  );
}

/** For what has no fixed shape, such as a record. */
function JsonField({ label, value, onChange }: Props): VNode {
  const read = (field: HTMLInputElement): void => {
    try {
      onChange(JSON.parse(field.value));
      field.setCustomValidity('');
    } catch {
      field.setCustomValidity('This is not JSON.');
    }
  };
  return (
    <label class="field">
      <span>{label}, as JSON</span>
      <input defaultValue={JSON.stringify(value)} onInput={({ currentTarget }) => read(currentTarget)} />
    </label>
  );
}

function isOptional({ required = [], properties }: Schema, name: string): boolean {
  return !required.includes(name) && properties?.[name]?.default === undefined;
}

/** Every value of a schema that has few enough for a menu. */
function choicesOf(schema: Schema, game: AnyGame): readonly unknown[] | undefined {
  if (schema.anyOf ?? schema.oneOf) {
    const each = alternativesOf(schema).map((kind) => choicesOf(kind, game));
    return each.includes(undefined) ? undefined : each.flat();
  }
  if ('const' in schema) return [schema.const];
  if (schema.type === 'null') return [null];
  switch (schema['x-mark']) {
    case 'card':
      return schema.type === 'array' ? CARD_IDS.map(cardOf) : CARD_IDS;
    case 'rank':
      return CARD_IDS.slice(0, 13);
    case 'seat':
      return [...game.seats.keys()];
    case 'team':
      return [...new Set(game.teams)];
    default:
      return schema.enum;
  }
}

const KIND_NAMES: Record<string, string> = {
  string: 'Text',
  integer: 'A number',
  number: 'A number',
  boolean: 'Yes or no',
  array: 'A list',
  null: 'None',
};

function kindName(schema: Schema): string {
  const { type = '', properties = {} } = schema;
  const tag = [schema, ...Object.values(properties)].find((each) => 'const' in each);
  if (tag) return labelOf(String(tag.const ?? 'none'));
  return KIND_NAMES[type] ?? (labelOf(Object.keys(properties).join(', ')) || 'Other');
}

/** What a field holds before anything is entered. */
function blankOf(schema: Schema, game: AnyGame): unknown {
  const { type, minimum = 0, minItems = 0, prefixItems = [], items = {}, properties = {} } = schema;
  const choices = choicesOf(schema, game);
  if ('default' in schema) return schema.default;
  if (choices) return choices[0];
  if (schema.anyOf ?? schema.oneOf) return blankOf(alternativesOf(schema)[0] ?? {}, game);
  if (type === 'array') return Array.from({ length: minItems }, (_, at) => blankOf(prefixItems[at] ?? items, game));
  if (type !== 'object') return { string: '', boolean: false, integer: minimum, number: minimum }[type ?? ''] ?? null;
  const needed = Object.entries(properties).filter(([name]) => !isOptional(schema, name));
  return Object.fromEntries(needed.map(([name, own]) => [name, blankOf(own, game)]));
}

/** A form starts from a listed move, which is known to be legal, but the player's words are left for them to write. */
export function draftFrom(example: Fields, { properties }: Schema): Fields {
  const isText = (own: Schema = {}): boolean => own.type === 'string' && !own.enum;
  return Object.fromEntries(
    Object.entries(example).map(([name, own]) => [name, isText(properties?.[name]) ? '' : own]),
  );
}
