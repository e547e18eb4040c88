const OTHER_SCRIPT = /[^\p{scx=Latin}\p{scx=Common}]/u;

/** What these keys type in the US layout, without Shift and with it. */
const SIGNS: Record<string, string> = {
  Backquote: '`~',
  BracketLeft: '[{',
  BracketRight: ']}',
  Backslash: '\\|',
  Semicolon: ';:',
  Quote: '\'"',
  Comma: ',<',
  Period: '.>',
  Slash: '/?',
  Minus: '-_',
  Equal: '=+',
};

/**
 * What a key types, in capitals. A key that types in another script stands for the one at its place in the US layout,
 * which is the other thing that is printed on it.
 */
export function latinKey({ key = '', code, shiftKey }: KeyboardEvent): string {
  if (!OTHER_SCRIPT.test(key)) return key.toUpperCase();
  return SIGNS[code]?.[Number(shiftKey)] ?? code.replace(/^(Key|Digit)/, '');
}

export function isTyped({ target }: KeyboardEvent): boolean {
  return (
    target instanceof HTMLElement && (target.matches('input:not([type=range]), textarea') || target.isContentEditable)
  );
}

/** False for a key that belongs to the browser, to a field or to an open dialog. */
export function mayBeShortcut(event: KeyboardEvent): boolean {
  const { ctrlKey, metaKey, altKey } = event;
  return !(ctrlKey || metaKey || altKey || isTyped(event) || document.querySelector('dialog[open]'));
}
