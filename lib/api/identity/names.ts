import { DELETED_NAME } from '../../service/play/people.ts';

export const MAX_NAME_LENGTH = 32;

/** Control characters, line breaks, halves of a character, and the marks that reverse the text that follows. */
export const NOT_IN_A_NAME = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;

/** Spaces, marks that need a letter to sit on, and what Unicode lets a font leave out. */
const UNSEEN = /[\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

/** Letters and symbols whose picture is empty: the blanks of braille, music and hieroglyphs, and a lost object's place. */
const BLANKS = /[\u2800\ufffc\u{1d159}\u{13441}\u{13442}]/gu;

export function isVisible(text: string): boolean {
  return text.replace(UNSEEN, '').replace(BLANKS, '') !== '';
}

export function tidyName(text: string): string {
  return text.trim().normalize('NFC');
}

/** For a name from another provider, where the player cannot be asked for a better one. May be empty. */
export function forceName(text: string): string {
  const characters = [...tidyName(text)].filter((character) => !NOT_IN_A_NAME.test(character));
  return characters.slice(0, MAX_NAME_LENGTH).join('').trim();
}

/** In any case or spacing, and with any accents. */
export function passesForDeleted(name: string): boolean {
  return name.localeCompare(DELETED_NAME, 'en', { sensitivity: 'base', ignorePunctuation: true }) === 0;
}
