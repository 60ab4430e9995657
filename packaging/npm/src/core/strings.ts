// The box's texts on a site in several languages.

/** By language tag, the texts of the `strings` attribute; see docs/javascript.md. */
export type Translations = Record<string, Record<string, string | Record<string, string>>>;

/** The `strings` attribute for a page in `language`. `fr` serves `fr-CA` too. */
export function stringsFor(translations: Translations, language: string): string | undefined {
  const strings = translations[language] ?? translations[language.replace(/-.*/, "")];
  return strings && JSON.stringify(strings);
}
