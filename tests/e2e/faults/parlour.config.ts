import { randomInt, randomUUID } from 'node:crypto';
import { claimBonus, payOut, takeStake } from '../../../docs/examples/club/wallet.ts';
import { defineConfig } from '../../../lib/index.ts';
import { builtInGames } from '../../../lib/rules/builtIn.ts';
import { sealedAs } from '../../support/sealed.ts';
import { timedAs } from '../../support/timed.ts';

const queues = { long: { players: 2, options: { rounds: 12 } }, apart: { players: 2 } };

// No built-in game has moves that are made at once, or a window in which anyone may move.
export default defineConfig({
  games: [...builtInGames, { ...sealedAs('sealed'), queues }, timedAs('timed')],
  hooks: {
    beforeCreate: ({ settings }) => ({ metadata: { rules: settings.rules } }),
    async beforeSeat({ seatId, player, seatOptions }, server) {
      if (!('chips' in seatOptions)) return;
      await takeStake(server, player.id, seatId, seatOptions.chips);
      if (randomInt(10) === 0) throw new Error('The hook fails on purpose, after it has taken the stake.');
    },
    beforeChat: ({ text }) => text.toUpperCase(),
  },
  routes: {
    'POST /bonus': ({ player }, server) => claimBonus(server, player.id),
    // Each call adds a note of its own, so one that is there twice was doubled by `update` and not by a retry.
    async 'POST /notes/{key}'({ params }, server) {
      const note = randomUUID();
      await server.storage.update(null, params.key, (notes = []) => [...notes, note]);
      return { note };
    },
    // So that the operator's calls meet the faults and the kills too.
    'POST /operator/{deed}/{id}': ({ params }, server) => server[params.deed](params.id).then(() => ({})),
  },
  async onEvent({ type, data }, server) {
    if (type === 'seat.released') await payOut(server, data.playerId, data.seatId, data.score);
  },
});
