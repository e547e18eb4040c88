// One press is one action. The rule is kept at the window, ahead of every other listener, so that it also holds for
// controls that know nothing of it, such as a plain <button> or a key in somebody else's board. `pointerdown` and
// `pointerup` carry no count of clicks, so a board should act on `click`.
import { confirmation } from '../state/errors.ts';
import { latinKey } from './keys.ts';

/** Shorter than it takes to see a result and decide again. Keys have no count of their own, nor do all taps. */
const DOUBLE_PRESS_MS = 400;
/** How far a finger strays between the two taps of a double tap. */
const DOUBLE_TAP_PX = 24;

const NOT_COUNTED = 'Too soon. Press again.';
/** Brief, since on a phone it can lie over a timer. */
const NOTICE_MS = 1500;

const CONTROL = 'button, a, input, select, textarea, label, summary, [role=button]';
/** These only select, which is easily undone, so several can be pressed as fast as the player likes. */
const TOGGLE = '[aria-pressed], [aria-checked], [aria-selected], [type=radio], [type=checkbox], label, select';
/** A control in one of these, such as a stepper, is meant to be pressed again and again. */
const REPEATABLE = '[data-repeatable]';
const FIELD = 'textarea, select, input:not([type=button], [type=submit], [type=radio], [type=checkbox])';
const OTHER_PRESS_EVENTS = ['touchstart', 'pointerup', 'mouseup', 'touchend', 'keypress', 'keyup'];

interface Press {
  readonly control: Element;
  readonly key?: string;
  readonly point?: { x: number; y: number };
  /** When it began and, once it is over, when it ended. */
  at: number;
}

const changedAt = new WeakMap<Node, number>();
/** The last press that was not too soon. One that was does not prolong the wait. */
let last: Press | undefined;
let lastClickCount = 0;
/** What is known of the press that is under way. */
let isAgain = false;
let isTooSoon = false;
let isExtraClick = false;
/** It is too soon only because its control is new, so the player may well have meant it. */
let mayBeMeant = false;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export function guardPresses(): void {
  new MutationObserver(noteChanges).observe(document.body, { subtree: true, childList: true, characterData: true });
  addEventListener('pointerdown', onPointer, true);
  addEventListener('mousedown', onMouse, true);
  addEventListener('keydown', onKey, true);
  addEventListener('click', onClick, true);
  for (const type of OTHER_PRESS_EVENTS) addEventListener(type, stopIfIgnored, true);
}

function onPointer(event: PointerEvent): void {
  const press = { control: controlOf(event), point: { x: event.clientX, y: event.clientY }, at: event.timeStamp };
  begin(event, press, !press.control.matches(FIELD), hasJustChanged(press));
}

/**
 * The system counts clicks by the player's own setting, and first gives the count here. A double or triple click is
 * one press. Whoever clicks on after that means each one, though some systems count them all as the third.
 */
function onMouse(event: MouseEvent): void {
  isExtraClick = isAgain && (event.detail === 2 || (event.detail === 3 && lastClickCount === 2));
  lastClickCount = event.detail;
  stopIfIgnored(event);
}

function onKey(event: KeyboardEvent): void {
  const { repeat, ctrlKey, metaKey, altKey } = event;
  const key = latinKey(event);
  const press = { control: controlOf(event), key, at: event.timeStamp };
  // Typing, and keys that move about, may repeat. A shortcut names its action, so it cannot hit the wrong control.
  const acts = key === 'ENTER' || (key.length === 1 && !(ctrlKey || metaKey || altKey || press.control.matches(FIELD)));
  const isAimed = (key === 'ENTER' || key === ' ') && !press.control.matches(FIELD);
  begin(event, press, acts, repeat || (isAimed && hasJustChanged(press)));
}

function begin(event: Event, press: Press, acts: boolean, isUnmeant: boolean): void {
  const isGuarded = acts && !press.control.closest(REPEATABLE);
  const isQuick = !!last && press.at - last.at < DOUBLE_PRESS_MS;
  isAgain = isGuarded && isLikeLast(press);
  isTooSoon = (isAgain && isQuick) || (isGuarded && isUnmeant);
  mayBeMeant = isTooSoon && !(isAgain && isQuick) && !(event as KeyboardEvent).repeat;
  if (!isTooSoon) last = press;
  stopIfIgnored(event);
}

/** Enter and Space end in a click too, so this is where a link, a form or a button is kept from acting. */
function onClick(event: MouseEvent): void {
  if (!event.isTrusted) return;
  if (stopIfIgnored(event)) event.preventDefault();
  else if (last) last.at = event.timeStamp;
  if (mayBeMeant) sayNotCounted();
  isTooSoon = mayBeMeant = false;
}

function sayNotCounted(): void {
  confirmation.set(NOT_COUNTED);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => confirmation.get() === NOT_COUNTED && confirmation.set(null), NOTICE_MS);
}

/** An extra click loses only the events that have its count. Its `pointerdown` was heard, so its `pointerup` must be. */
function stopIfIgnored(event: Event): boolean {
  const isIgnored = isTooSoon || (isExtraClick && (event as UIEvent).detail > 1);
  if (isIgnored) event.stopImmediatePropagation();
  return isIgnored;
}

/** The same key, the same control, or the same spot, whatever has come to lie under it meanwhile. */
function isLikeLast({ control, key, point }: Press): boolean {
  if (!last || key !== last.key) return false;
  if (!point || !last.point) return true;
  if (control === last.control && control.matches(CONTROL)) return true;
  if (control !== last.control && control.matches(TOGGLE) && last.control.matches(TOGGLE)) return false;
  return Math.hypot(point.x - last.point.x, point.y - last.point.y) < DOUBLE_TAP_PX;
}

/** A control that has only just appeared, or changed its words, is not the one that the player aimed at. */
function hasJustChanged({ control, at }: Press): boolean {
  if (control.matches(TOGGLE)) return false;
  for (let node: Node | null = control; node; node = node.parentNode) {
    if (at - (changedAt.get(node) ?? -Infinity) < DOUBLE_PRESS_MS) return true;
  }
  return false;
}

function noteChanges(changes: MutationRecord[]): void {
  const now = performance.now();
  for (const { target, addedNodes } of changes) {
    const element = target instanceof Element ? target : target.parentElement;
    // A button that counts down is still the same button.
    if (element?.closest('[role=timer]')) continue;
    const control = element?.closest(CONTROL);
    for (const node of control ? [control] : Array.from(addedNodes)) changedAt.set(node, now);
  }
}

/** Anything can be given a click handler, so what is in no known control counts as one itself. */
function controlOf({ target }: Event): Element {
  return target instanceof Element ? (target.closest(`${CONTROL}, ${TOGGLE}`) ?? target) : document.body;
}
