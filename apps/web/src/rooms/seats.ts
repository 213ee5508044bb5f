import { t } from 'i18next';

export function seatsOf({ capacity }: { capacity: number }): string {
  return t('{{count}} seats', { count: capacity, defaultValue_one: '{{count}} seat' });
}
