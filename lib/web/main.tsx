// The web app. It reaches the server through the client alone, as any other frontend would.
// It needs no secure context, so that it works over plain HTTP on a home network.
import './styles/theme.css';
import './styles/base.css';
import './styles/surfaces.css';
import './styles/buttons.css';
import './styles/fields.css';
import { render, type VNode } from 'preact';
import { App } from './App.tsx';
import { setClock } from './game/time.ts';
import { parlour } from './state/session.ts';
import { loadDeferred } from './ui/deferred.tsx';
import { keepFocus } from './ui/focus.ts';
import { guardPresses } from './ui/presses.ts';
import { keepTextLive } from './ui/translation.ts';

/** The build calls this, once it has said what the games are. */
export function start(app: VNode = <App />): void {
  setClock(parlour.now);
  guardPresses();
  keepFocus();
  keepTextLive();
  render(app, document.body);
  loadRest();
}

/** Styles are bundled in the order of their imports, so this one is here, after the app's own. */
export function loadRest(): void {
  loadDeferred(() => import('./secondLoad.ts'));
}
