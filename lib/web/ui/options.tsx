// Fields for a game's options, made from their schemas.
import type { TargetedInputEvent, VNode } from 'preact';
import type { RulesEntry } from '../state/catalogue.ts';
import { Choice, Select, YesNo } from './fields.tsx';
import { capitalised, labelOf } from './words.ts';

/** The part of JSON Schema that a form can be made from. */
interface OptionSchema {
  description: string;
  type?: string;
  enum?: readonly unknown[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  default?: unknown;
}

const MAX_SWITCH_CHOICES = 3;
const MAX_MENU_CHOICES = 12;

export function optionsOf(schema: RulesEntry['options']): [string, OptionSchema][] {
  const properties = (schema.properties ?? {}) as Record<string, Partial<OptionSchema>>;
  return Object.entries(properties).map(([name, own]) => [name, { description: labelOf(name), ...own }]);
}

interface OptionFieldsProps {
  /** The `options` or the `seatOptions` of some rules. */
  schema: RulesEntry['options'];
  /** Only those that were chosen. The others show their defaults. */
  options: Readonly<Record<string, unknown>>;
  onChange: (options: Record<string, unknown>) => void;
}

export function OptionFields({ schema: all, options, onChange }: OptionFieldsProps): VNode {
  return (
    <>
      {optionsOf(all).map(([name, schema]) => (
        <OptionField
          key={name}
          schema={schema}
          value={options[name] ?? schema.default}
          onChange={(value) => onChange({ ...options, [name]: value })}
        />
      ))}
    </>
  );
}

interface OptionFieldProps {
  schema: OptionSchema;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** An option of any other type, such as a list, gets no field and keeps its default. */
export function OptionField({ schema, value, onChange }: OptionFieldProps): VNode | null {
  const { description: label, type, minimum, maximum, minLength, maxLength } = schema;
  const choices = choicesOf(schema);
  if (type === 'boolean') return <YesNo label={label} value={!!value} onChange={onChange} />;
  if (choices && choices.length <= MAX_SWITCH_CHOICES) return <Choice {...{ label, choices, value, onChange }} />;
  if (choices) {
    const named = choices.map((choice): [unknown, string] => [choice, capitalised(String(choice))]);
    return <Select {...{ label, value, onChange }} choices={named} />;
  }
  const isNumber = type === 'integer' || type === 'number';
  if (!isNumber && type !== 'string') return null;
  const typed = {
    defaultValue: Number.isNaN(value) ? '' : String(value ?? ''),
    onInput: ({ currentTarget }: TargetedInputEvent<HTMLInputElement>) =>
      onChange(isNumber ? currentTarget.valueAsNumber : currentTarget.value),
  };
  return (
    <label class="field">
      <span>{label}</span>
      {isNumber ? (
        <input type="number" required min={minimum} max={maximum} step={type === 'integer' ? 1 : 'any'} {...typed} />
      ) : (
        <input dir="auto" required={!!minLength} minLength={minLength} maxLength={maxLength} {...typed} />
      )}
    </label>
  );
}

function choicesOf({
  enum: words,
  type,
  minimum = -Infinity,
  maximum = Infinity,
}: OptionSchema): readonly unknown[] | undefined {
  const length = maximum - minimum + 1;
  return type === 'integer' && length <= MAX_MENU_CHOICES ? Array.from({ length }, (_, step) => minimum + step) : words;
}
