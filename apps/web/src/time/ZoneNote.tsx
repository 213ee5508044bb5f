import { t } from 'i18next';
import type { ReactNode } from 'react';
import { zoneName } from './wall-clock.js';

/** Says whose times a page shows. */
export function ZoneNote({ timeZone }: { timeZone?: string }): ReactNode {
  if (!timeZone) return t("Times are each hotel's own");
  return t('Hotel time: {{name}} ({{timeZone}})', { name: zoneName(timeZone), timeZone });
}
