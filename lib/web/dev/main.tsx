// The app under `parlour serve --dev`. Nothing outside this folder imports from it, so no other build has its code.
import { loadRest, start as startApp } from '../main.tsx';
import { render, type VNode } from 'preact';
import { CurrentPage, Shell } from '../App.tsx';
import { route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { BuildNews, followBuilds } from './builds.tsx';
import { FramedBoard, sceneOfFrame } from './sandbox/frame.tsx';
import { Sandbox } from './sandbox/Sandbox.tsx';
import './dev.css';

const SANDBOX = '#/sandbox';

export function start(): void {
  const scene = sceneOfFrame();
  if (scene) {
    loadRest();
    return render(<FramedBoard scene={scene} />, document.body);
  }
  followBuilds();
  startApp(<DevApp />);
}

function DevApp(): VNode {
  const { page } = useStore(route);
  const isSandbox = location.hash.startsWith(SANDBOX);
  return (
    <Shell>
      <BuildNews />
      {page === 'home' && !isSandbox && (
        <p class="panel dev-note">
          <span>Play every seat of a game, see its whole state, and step back and forward.</span>
          <a class="button" href={SANDBOX}>
            Open the sandbox
          </a>
        </p>
      )}
      {isSandbox ? <Sandbox /> : <CurrentPage />}
    </Shell>
  );
}
