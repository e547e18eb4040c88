import { useState } from 'preact/hooks';
import { keep, readKept } from './script.ts';

/** State that lasts through a reload. `name` must not change. */
export function useKept<T>(name: string, fallback: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => readKept(name, fallback));
  const change = (next: T): void => {
    keep(name, next);
    setValue(next);
  };
  return [value, change];
}
