// The page's language, and its words, numbers and dates in that language.

import { english } from "./strings/english.ts";
import { vietnamese } from "./strings/vietnamese.ts";

const STORAGE_KEY = "timra-admin-language";

const preferred = localStorage.getItem(STORAGE_KEY) ?? navigator.language;
export const language = preferred.startsWith("vi") ? "vi" : "en";
export const otherLanguage = language === "vi" ? "en" : "vi";
export const text = language === "vi" ? vietnamese : english;

export function switchLanguage(): void {
  localStorage.setItem(STORAGE_KEY, otherLanguage);
  location.reload();
}

export function formatNumber(value: number, maximumFractionDigits = 0): string {
  return value.toLocaleString(language, { maximumFractionDigits });
}

export function formatSize(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${formatNumber(bytes / 1e3, 1)} kB` : `${formatNumber(bytes / 1e6, 1)} MB`;
}

export function formatTime(unixSeconds: number): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(unixSeconds * 1000).toLocaleString(language, style);
}
