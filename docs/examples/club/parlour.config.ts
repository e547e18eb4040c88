import { defineConfig } from 'parlour';
import { advanceCup, enterCup, showCup } from './cup.ts';
import { claimBonus, payOut, showWallet, takeStake } from './wallet.ts';
import { censor, requireDecent } from './words.ts';

export default defineConfig({
  games: ['holdem', 'gin-rummy'],
  hooks: {
    async beforeSeat({ seatId, player, seatOptions }, server) {
      if ('chips' in seatOptions) await takeStake(server, player.id, seatId, seatOptions.chips);
    },
    beforeChat: ({ text }) => censor(text),
    beforeName: ({ name }) => requireDecent(name),
  },
  routes: {
    'GET /wallet': ({ player }, server) => showWallet(server, player.id),
    'POST /bonus': ({ player }, server) => claimBonus(server, player.id),
    'GET /cup': (_request, server) => showCup(server),
    'POST /cup/entries': ({ player }, server) => enterCup(server, player.id),
  },
  async onEvent({ type, data }, server) {
    if (type === 'seat.released') await payOut(server, data.playerId, data.seatId, data.score);
    if ((type === 'game.started' || type === 'game.finished') && data.game.metadata) await advanceCup(server);
  },
});
