// Each tab has a sandbox of its own, which lasts through a reload.
import { useState } from 'preact/hooks';
import { readJson, writeStored } from '../../state/stored.ts';

export function readKept<T>(name: string, fallback: T): T {
  return readJson(`sandbox.${name}`, fallback, 'sessionStorage');
}

export function keep(name: string, value: unknown): void {
  writeStored(`sandbox.${name}`, JSON.stringify(value), 'sessionStorage');
}

/** State that lasts through a reload. `name` must not change. */
export function useKept<T>(name: string, fallback: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => readKept(name, fallback));
  const change = (next: T): void => {
    keep(name, next);
    setValue(next);
  };
  return [value, change];
}
