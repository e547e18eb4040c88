// What the page loads once it has started.
import { blockMutedPlayers } from './players/blocks.ts';
import { startSignIn } from './signIn/SignIn.tsx';
import { recoverGuestQuietly } from './state/session.ts';

export * from './deferredParts.ts';

// The bundler gives what both loads can reach a file of its own. These make that the whole app, which gzips smaller in
// one piece than in two. They are last, so that the boards' styles still follow the rest.
import './App.tsx';
import './boards/list.ts';

startSignIn();
recoverGuestQuietly();
void blockMutedPlayers();
