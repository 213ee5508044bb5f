import type { VisitView } from '@roomlog/contracts';
import { t } from 'i18next';

export const visitorName = ({ visitor }: VisitView): string => visitor?.name ?? t('An erased visitor');

export const visitStatusName = (status: VisitView['status']): string =>
  ({ expected: t('Expected'), arrived: t('In the building'), left: t('Has left'), cancelled: t('Cancelled') })[status];
