import './offline.js';
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { constants, createContext } from 'node:vm';
import { ModernFakeTimers } from '@jest/fake-timers';
import { ModuleMocker } from 'jest-mock';
import { installCommonGlobals } from 'jest-util';

/** Node's globals, such as `fetch`, which a new context lacks. Reading one may load it, so that waits for its use. */
function lendGlobals(global) {
  for (const name of Object.getOwnPropertyNames(globalThis).filter((each) => !(each in global))) {
    const set = (value) => Object.defineProperty(global, name, { value, writable: true })[name];
    Object.defineProperty(global, name, { get: () => set(globalThis[name]), set, configurable: true });
  }
}

// Jest makes an AsyncLocalStorage for each file, and never disables it. Each one keeps its file in memory, and adds to
// the cost of every promise that the worker makes afterwards.
const storages = new Set();
const { run } = AsyncLocalStorage.prototype;
AsyncLocalStorage.prototype.run = function (...args) {
  storages.add(this);
  return run.apply(this, args);
};

/**
 * Stands in for Jest's Node environment, in which each use of a global such as `Math` is a call through a proxy. This
 * one has plain globals, and only the modern fake timers.
 */
export default class Environment {
  global = createContext(constants.DONT_CONTEXTIFY);

  constructor({ projectConfig: config }) {
    const { global } = this;
    lendGlobals(global);
    // What Node's own modules give must be an instance of these.
    Object.assign(global, { global, ArrayBuffer, Uint8Array, requireOnce: createRequire(import.meta.url) });
    installCommonGlobals(global, config.globals);
    this.moduleMocker = new ModuleMocker(global);
    this.fakeTimersModern = new ModernFakeTimers({ config, global });
  }

  getVmContext = () => this.global;
  exportConditions = () => ['node', 'node-addons'];
  setup() {}

  teardown() {
    this.fakeTimersModern.dispose();
    for (const storage of storages) storage.disable();
    storages.clear();
  }
}
