import type { VNode } from 'preact';

const MAX_LINE = 44;

interface Line {
  /** Where in the value it stands. */
  readonly path: string;
  readonly text: string;
}

/** A value as JSON, with what is short kept on one line. The lines that differ from `before` are marked. */
export function Json({ label, value, before = value }: { label: string; value: unknown; before?: unknown }): VNode {
  const earlier = new Map(linesOf(before).map(({ path, text }) => [path, text]));
  return (
    <pre class="json" role="group" aria-label={label} tabIndex={0}>
      {linesOf(value).map(({ path, text }) => {
        const Tag = earlier.get(path) === text ? 'span' : 'mark';
        return <Tag key={path}>{text}</Tag>;
      })}
    </pre>
  );
}

export function oneLine(value: unknown): string {
  return String(JSON.stringify(value, null, 1)).replace(/(,?)\n */g, (_, comma: string) => comma && ', ');
}

function linesOf(value: unknown, path = '', lead = '', indent = ''): Line[] {
  const whole = `${indent}${lead}${oneLine(value)}`;
  const isList = Array.isArray(value);
  const isFlatList = isList && value.every((item) => Object(item) !== item);
  if (whole.length <= MAX_LINE || Object(value) !== value || isFlatList) return [{ path, text: whole }];
  const inner = Object.entries(value as object).flatMap(([key, field]) =>
    linesOf(field, `${path}/${JSON.stringify(key)}`, isList ? '' : `${key}: `, `${indent}  `),
  );
  return [
    { path, text: `${indent}${lead}${isList ? '[' : '{'}` },
    ...inner,
    { path: `${path}/end`, text: `${indent}${isList ? ']' : '}'}` },
  ];
}
