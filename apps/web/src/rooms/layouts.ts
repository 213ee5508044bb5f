import type { LayoutName } from '@roomlog/contracts';
import { t } from 'i18next';

export function layoutLabels(): Record<LayoutName, string> {
  return { theatre: t('Theatre'), classroom: t('Classroom'), boardroom: t('Boardroom'), banquet: t('Banquet') };
}

export const layoutLabel = (name: LayoutName): string => layoutLabels()[name];
