export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `layDownSet` and `lay_down_set` both become "lay down set". */
export function spaced(identifier: string): string {
  return identifier.replace(/([a-z\d])([A-Z])|[_-]+/g, '$1 $2').toLowerCase();
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function listed(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

export function percent(chance: number): string {
  return `${Math.round(chance * 100)}%`;
}

/** Such as "0:42", "3 hours" or "12 days". */
export function duration(seconds: number): string {
  if (seconds >= 48 * 3600) return counted(Math.floor(seconds / 86_400), 'day');
  if (seconds >= 3600) return counted(Math.floor(seconds / 3600), 'hour');
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
