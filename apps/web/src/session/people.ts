import { GUEST_ACTOR, type Person } from '@roomlog/contracts';
import { t } from 'i18next';

/** An erased user has no name, and goes by their id. So does a program that writes to the log, whose id is its own word. */
export function nameOf({ id, name }: Person): string {
  if (id === GUEST_ACTOR) return t('Online guest');
  return name === '' || (name === id && /^user-\d+$/.test(id)) ? t('Erased user ({{id}})', { id }) : name;
}
