// A browser may forbid storage altogether. The app then works until the page is closed.
type Area = 'localStorage' | 'sessionStorage';

export function recall(key: string, area: Area = 'localStorage'): string | undefined {
  try {
    return window[area].getItem(`parlour.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string | undefined, area: Area = 'localStorage'): void {
  try {
    if (value === undefined) window[area].removeItem(`parlour.${key}`);
    else window[area].setItem(`parlour.${key}`, value);
  } catch {
    return;
  }
}
