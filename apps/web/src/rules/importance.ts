import type { Importance } from '@roomlog/contracts';
import { t } from 'i18next';

export function importanceLabel(importance: Importance = 'normal'): string {
  return { low: t('Low'), normal: t('Normal'), high: t('High'), top: t('Top') }[importance];
}
