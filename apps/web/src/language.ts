import { init } from 'i18next';

/** For dates and numbers, which follow the browser whether or not its language has a translation. */
export const locale = navigator.language;

const catalogues = import.meta.glob<Record<string, string>>(['./locales/*/translation.json', '!./locales/en/*'], {
  import: 'default',
});

/** A string's key is its English text, so English needs no catalogue. */
export async function loadLanguage(): Promise<void> {
  const fileOf = (language: string): string => `./locales/${language}/translation.json`;
  const wanted = navigator.languages.flatMap((tag) => [tag, new Intl.Locale(tag).language]);
  const language = wanted.find((tag) => tag === 'en' || fileOf(tag) in catalogues) ?? 'en';
  document.documentElement.lang = language;
  await init({
    lng: language,
    resources: { [language]: { translation: (await catalogues[fileOf(language)]?.()) ?? {} } },
    keySeparator: false,
    nsSeparator: false,
    // React escapes. A user's text must not be read as a placeholder either.
    interpolation: { escapeValue: false, skipOnVariables: true },
  });
}

export function formatNumber(value: number): string {
  return value.toLocaleString(locale);
}
