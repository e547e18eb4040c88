import type { VNode } from 'preact';
import { nameOf } from '../game/wording.ts';
import { isSignedIn, mayChooseName, provideAccount, signInSlot, token } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, Question } from '../ui/Dialog.tsx';
import { checkToken, currentToken, forgetUnusedTokens, hasRunOut, settings, signOut } from './account.ts';
import { finishSigningIn, signIn, step } from './flow.ts';
import './signIn.css';

const start = (): void => void signIn();

export function startSignIn(): void {
  // Also on a stage that has stopped offering sign-in, where these sign the player out.
  provideAccount({ currentToken, checkToken });
  token.subscribe(forgetUnusedTokens);
  if (!settings) return;
  const follow = (): void => mayChooseName.set(!!settings?.guests && !isSignedIn());
  token.subscribe(follow);
  follow();
  signInSlot.set(<SignIn />);
  void finishSigningIn();
}

/** In the masthead, so that a player can sign in from any page and come back to it. */
function SignIn(): VNode {
  useStore(token);
  return (
    <>
      {!isSignedIn() && (
        <span class="sign-in">
          <Button primary={!settings?.guests} onPress={start}>
            Sign in
          </Button>
        </span>
      )}
      <Progress />
    </>
  );
}

function Progress(): VNode | null {
  const [current, isOver] = [useStore(step), useStore(hasRunOut)];
  if (current?.at === 'finishing')
    return (
      <Dialog title="Signing you in…" onClose={() => step.set(null)}>
        <p>This takes a moment.</p>
      </Dialog>
    );
  if (current?.at === 'taken')
    return (
      <Dialog key="taken" title="That account already has a player" onClose={() => current.choose(false)}>
        <p>
          It plays here as {nameOf(current.player)}, and two players cannot be merged. If you switch, this guest’s games
          and ratings are out of reach, unless another device has them. To keep them, stay a guest, or sign in with
          another account.
        </p>
        <div class="buttons">
          <Button onPress={() => current.choose(false)}>Stay a guest</Button>
          <Button onPress={() => current.choose(true)}>Switch to the account</Button>
        </div>
      </Dialog>
    );
  if (current)
    return (
      <Question
        question="You are not signed in"
        no="Close"
        yes="Try again"
        onConfirm={start}
        onClose={() => step.set(null)}
      >
        {current.why}
      </Question>
    );
  if (!isOver || isSignedIn() || token.get()) return null;
  return (
    <Question
      key="over"
      question="Your sign-in has run out"
      no="Not now"
      yes="Sign in again"
      onConfirm={start}
      onClose={() => hasRunOut.set(false)}
    >
      Your games and ratings are safe. Sign in again to go on with them.
    </Question>
  );
}

export function SignInPanel(): VNode | null {
  const isPlayer = !!useStore(token);
  if (!settings) return null;
  const offer = isPlayer
    ? 'Sign in to keep your games and ratings, and to play as yourself on any device.'
    : `Sign in to play${settings.guests ? ' as yourself on any device' : ' here'}.`;
  return (
    <section class="panel" aria-label="Account">
      <h2>Account</h2>
      <p>{isSignedIn() ? 'You are signed in. Sign in on another device to play there too.' : offer}</p>
      <Button onPress={isSignedIn() ? signOut : start}>{isSignedIn() ? 'Sign out' : 'Sign in'}</Button>
    </section>
  );
}
