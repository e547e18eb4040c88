import { readFileSync } from 'node:fs';
import { games } from '../../lib/rules/games.ts';
import { bundleClient, MAX_CLIENT_BYTES } from '../support/sizes.ts';

describe('the bundle', () => {
  const { bytes, inputs } = bundleClient();

  it('is small, with the hooks', () => {
    expect(bytes).toBeLessThan(MAX_CLIENT_BYTES);
  });

  it('holds no code from outside the client and the hooks', () => {
    expect(inputs.filter((file) => !/^lib\/(client|react)\//.test(file))).toEqual([]);
  });

  it('names no game', () => {
    const source = [...inputs, 'lib/client/types.ts'].map((file) => readFileSync(file, 'utf8')).join('');
    for (const { contract } of games) expect(source).not.toMatch(new RegExp(`\\b${contract.id}\\b`, 'i'));
  });
});
