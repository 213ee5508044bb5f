import { t } from 'i18next';
import { explain, problemIn } from '../api/problem.js';

const FIELD = /^(sessions|slots)\.(\d+)\.?(\w*)/;

/** The site counts sessions and slots from 0, and the page from 1. Nothing, if the fault is in none of them. */
export function explainFault(error: unknown): string | undefined {
  const problem = problemIn(error);
  const [fault] = problem?.errors ?? [];
  const [, list, place, field] = FIELD.exec(fault?.field ?? problem?.detail ?? '') ?? [];
  if (!list) return undefined;
  const number = Number(place) + 1;
  const cause = fault ? `${field} ${fault.message}` : explain(error);
  return list === 'slots'
    ? t('Slot {{number}}: {{cause}}', { number, cause })
    : t('Session {{number}}: {{cause}}', { number, cause });
}
