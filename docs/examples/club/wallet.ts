// Any of these can be called twice, so the update that moves the coins also notes that it has.
import { Refusal, type Server } from 'parlour';

export const BONUS = 500;
const MAX_STAKES = 10;

export interface Wallet {
  coins: number;
  /** The chips that were taken to each seat, by its `seatId`. */
  stakes: Record<string, number>;
  /** The day of the last bonus, in UTC. */
  lastBonus: string;
  /** The number of the last cup that paid a prize. */
  lastPrize: number;
}

const EMPTY: Wallet = { coins: 0, stakes: {}, lastBonus: '', lastPrize: 0 };

function change(server: Server, playerId: string, how: (wallet: Wallet) => Wallet) {
  return server.storage.update<Wallet>(playerId, 'wallet', (wallet = EMPTY) => how(wallet));
}

export async function showWallet(server: Server, playerId: string) {
  return (await server.storage.get<Wallet>(playerId, 'wallet')) ?? EMPTY;
}

export function claimBonus(server: Server, playerId: string) {
  const today = new Date(server.now()).toISOString().slice(0, 10);
  return change(server, playerId, (wallet) =>
    wallet.lastBonus >= today ? wallet : { ...wallet, coins: wallet.coins + BONUS, lastBonus: today },
  );
}

export function takeStake(server: Server, playerId: string, seatId: string, chips: number) {
  return change(server, playerId, (wallet) => {
    if (seatId in wallet.stakes) return wallet;
    if (wallet.coins < chips) throw new Refusal(`You have ${wallet.coins} coins, and this seat takes ${chips}.`);
    if (Object.keys(wallet.stakes).length >= MAX_STAKES) throw new Refusal('You sit at too many tables.');
    return { ...wallet, coins: wallet.coins - chips, stakes: { ...wallet.stakes, [seatId]: chips } };
  });
}

/** A seat that was never played has no score, and gets its stake back. */
export function payOut(server: Server, playerId: string, seatId: string, score: number | null) {
  return change(server, playerId, (wallet) => {
    if (!(seatId in wallet.stakes)) return wallet;
    const { [seatId]: stake, ...stakes } = wallet.stakes;
    return { ...wallet, coins: wallet.coins + (score ?? stake), stakes };
  });
}

export function payPrize(server: Server, playerId: string, cup: number, prize: number) {
  return change(server, playerId, (wallet) =>
    wallet.lastPrize >= cup ? wallet : { ...wallet, coins: wallet.coins + prize, lastPrize: cup },
  );
}
