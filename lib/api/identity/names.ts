export const MAX_NAME_LENGTH = 32;

/** Control characters, line breaks, halves of a character, and the marks that reverse the text that follows. */
export const NOT_IN_A_NAME = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;

export function isVisible(text: string): boolean {
  return /[^\s\p{Default_Ignorable_Code_Point}]/u.test(text);
}

export function tidyName(text: string): string {
  return text.trim().normalize('NFC');
}

/** For a name from another provider, where the player cannot be asked for a better one. May be empty. */
export function forceName(text: string): string {
  const characters = [...tidyName(text)].filter((character) => !NOT_IN_A_NAME.test(character));
  return characters.slice(0, MAX_NAME_LENGTH).join('').trim();
}
