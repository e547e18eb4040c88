import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The whole manual. */
export const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((file) => file.endsWith('.md') && !file.includes('node_modules'))
    .map((file) => join('docs', file)),
];
