/** With a capital first letter. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `layDownSet` and `lay_down_set` both become "lay down set". */
export function spaced(identifier: string): string {
  return identifier.replace(/([a-z\d])([A-Z])|[_-]+/g, '$1 $2').toLowerCase();
}

/** Such as "Lay down set". */
export function labelOf(name: string): string {
  return capitalised(spaced(name));
}

/** Such as "2 tricks". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as "Ada and Grace". */
export function listed(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

const CODE_LENGTH = 12;

/** The code of a game or of a device, however it was spaced or cased. Undefined if the text cannot be one. */
export function parseCode(text: string): string | undefined {
  const code = text.replace(/[^\da-z]/gi, '').toUpperCase();
  return code.length === CODE_LENGTH ? code : undefined;
}

/** People paste a game's whole link too, with whatever their messenger put around it. */
export function codeIn(text: string): string | undefined {
  const [, linked] = /#\/game\/([\w-]+)/.exec(text) ?? [];
  return parseCode(linked ?? text.replace(/\?.*/, ''));
}

/** In fours, to be read out. */
export function groupedCode(code: string): string {
  return code.replace(/.{4}(?=.)/g, '$&-');
}

/** Such as "+12", "−7" or "±0". */
export function signed(change: number): string {
  return `${change > 0 ? '+' : change < 0 ? '−' : '±'}${Math.abs(change)}`;
}

export function percent(chance: number): string {
  return `${Math.round(chance * 100)}%`;
}

/**
 * Such as "0:42" or "3 days".
 *
 * A minute that has begun counts, as a second does below an hour.
 */
export function duration(seconds: number): string {
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  const minutes = Math.ceil(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours < 24) return minutes % 60 ? `${hours} h ${minutes % 60} min` : counted(hours, 'hour');
  const days = counted(Math.floor(hours / 24), 'day');
  return hours % 24 ? `${days} ${hours % 24} h` : days;
}

const UNITS = { day: 86_400, hour: 3600, minute: 60 };

/** In the largest unit that it is a whole number of, such as "90 seconds" or "1 day". */
export function spelledOut(seconds: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds % size === 0) ?? ['second', 1];
  return counted(seconds / size, unit);
}
