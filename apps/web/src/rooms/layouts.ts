import type { LayoutName } from '@roomlog/contracts';
import { t } from 'i18next';

export function layoutLabel(name: LayoutName): string {
  return { theatre: t('Theatre'), classroom: t('Classroom'), boardroom: t('Boardroom'), banquet: t('Banquet') }[name];
}
